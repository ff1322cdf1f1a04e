import { expect, it } from 'vitest';
import { blankPage, signedInPage } from '../support/browser.js';
import { query } from '../support/database.js';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, connectionBecomes, entries, field, region, send, sidebar } from './dashboard.js';

const reprise = sharedReprise({ separate: true });

it('lends a tab a viewer’s token that writes nothing, and leaves the owner signed in', async () => {
  await (await reprise.chat(script({ do: 'crash' }))).until('interrupted');
  const chat = await reprise.chat(script({ do: 'edit', path: 'a', append: 'b' }));
  const owner = await signedInPage(reprise, '/settings');
  await field(owner, 'Name').fill('wall');
  await button(owner, 'Create token').click();
  const token = await region(owner, 'New token').locator('pre').innerText();
  await button(owner, 'Done').click();
  expect(await region(owner, 'Tokens').innerText()).not.toContain(token);

  const viewer = await owner.context().newPage();
  await viewer.goto(`${chat.path}?panel=settings#token=${token}`);
  const resume = button(viewer, 'Resume 1 session: a viewer can only read');
  const writing = ['Allow', 'Stop', 'Archive'].map((name) => button(viewer, name));
  for (const control of [resume, field(viewer, 'Message'), ...writing]) {
    expect(await control.isDisabled()).toBe(true);
  }
  for (const name of ['Start a job', 'New session', 'New'])
    expect(await viewer.getByRole('link', { name, exact: true }).count(), name).toBe(0);
  expect(viewer.url()).not.toContain(token);

  await button(region(owner, 'Token wall'), 'Revoke').click();
  await button(owner, 'Revoke it').click();
  await region(owner, 'Token wall').waitFor({ state: 'detached' });
  await viewer.reload();
  expect(await viewer.getByRole('alert').innerText()).toContain('not accepted');
  await owner.reload();
  await button(owner, 'Create token').waitFor();
});

it('lets an app’s token chat in an embed, and be pasted on the sign-in screen', async () => {
  const workspace = await reprise.workspace();
  const chat = await workspace.chat();
  const { token } = await reprise.api.post('/tokens', {
    name: 'shop',
    role: 'app',
    workspaceIds: [workspace.id],
  });
  const page = await blankPage(reprise);
  await page.goto(`/embed/${chat.id}#token=${token}`);
  await send(page, script('Hello, shop.', { do: 'edit', path: 'a', append: 'b' }));
  await entries(page, 'agent').getByText('Hello, shop.').waitFor();
  expect(await button(page, 'Allow').isDisabled()).toBe(true);
  expect(await button(page, 'Stop').isEnabled()).toBe(true);

  const tab = await page.context().newPage();
  await tab.goto('/');
  await tab.getByLabel('Token').fill('“wrong”');
  await button(tab, 'Use in this tab').click();
  expect(await tab.getByRole('alert').innerText()).toContain('not accepted');
  await tab.getByLabel('Token').fill(` ${token} `);
  await button(tab, 'Use in this tab').click();
  await connectionBecomes(tab, 'Live');
});

it('shows the owner a parked request until it is dismissed', async () => {
  const workspace = await reprise.workspace();
  const page = await signedInPage(reprise);
  await query(reprise.postgres.url, `alter table tasks add constraint no_poison check (title <> 'Poison')`);
  await reprise.api.call('POST', `${workspace.path}/tasks`, { body: { title: 'Poison' } });
  const parked = region(page, 'Parked request');
  expect(await parked.innerText()).toMatch(/no_poison[^]*"Poison"/);
  await button(parked, 'Dismiss').click();
  await parked.waitFor({ state: 'detached' });
  expect((await reprise.api.get('/parked-requests')).items).toEqual([]);
});

it('shows a host that falls silent as offline, without a reload', async () => {
  const page = await signedInPage(reprise);
  await sidebar(page)
    .getByTitle(/is online/)
    .waitFor();
  await reprise.kill('session-worker');
  await expect.poll(() => sidebar(page).innerText()).toContain('local is offline');
  await reprise.start();
});
