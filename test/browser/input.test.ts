import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { recordWrites } from './chips.js';
import { button, entries, field, PHONE, region, statusBecomes, unsent } from './dashboard.js';

const reprise = sharedReprise();

/** The second click comes once the page has changed under the pointer. */
async function slowDoubleClick(control, hasChanged: () => Promise<unknown>) {
  await control.click();
  await hasChanged();
  await control.page().mouse.down({ clickCount: 2 });
  await control.page().mouse.up({ clickCount: 2 });
}

it('acts once for a double click on Dismiss, Remove or Stop', async () => {
  for (const chat of [
    await reprise.chat(script({ do: 'crash' })),
    await reprise.chat(script({ do: 'crash' })),
  ])
    await chat.until('interrupted');
  const chat = await reprise.chat(script({ do: 'hang' }));
  for (const word of ['One.', 'Two.']) await chat.send(script(word));
  await chat.reaches('hang');
  const page = await signedInPage(reprise);
  const writes = recordWrites(page);
  const oneIsLeft = (name: string) => () => expect.poll(() => button(page, name).count()).toBe(1);

  await slowDoubleClick(button(page, 'Dismiss').first(), oneIsLeft('Dismiss'));
  await page.goto(chat.path);
  await slowDoubleClick(button(page, 'Remove').last(), oneIsLeft('Remove'));
  await slowDoubleClick(button(page, 'Stop'), oneIsLeft('Continue'));

  await field(page, 'Message').fill('A round trip through the page');
  expect(writes.map(({ path }) => path.split('/')[4])).toEqual(['stop', 'messages', 'stop']);
});

it('sends each message in order on a slow link, also the one that follows a session’s first', async () => {
  const workspace = await reprise.workspace();
  const page = await signedInPage(reprise, `${workspace.path}/new`);
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  await page.route('**/api/workspaces/*/sessions', (route) => opened.then(() => route.continue()));

  for (const text of ['Same', 'Same', 'Same again']) {
    await field(page, 'Message').pressSequentially(text);
    await page.keyboard.press('Enter');
  }
  expect(await unsent(page).getByText('Sending…').count()).toBe(3);
  open();

  const queued = () => reprise.api.events({ workspaceId: workspace.id, type: 'TurnQueued' });
  await expect
    .poll(async () => (await queued()).map(({ data }) => data.prompt))
    .toEqual(['Same', 'Same', 'Same again']);
  expect(new Set((await queued()).map(({ data }) => data.sessionId)).size).toBe(1);
});

it('keeps a draft for each tab and pane, and none after signing out', async () => {
  const chat = await reprise.chat();
  const one = await signedInPage(reprise, chat.path);
  const other = await one.context().newPage();
  await other.goto(chat.path);
  await field(one, 'Message').fill('Secret one');
  await field(other, 'Message').fill('Secret two');
  await button(other, 'Open in the grid').click();
  await button(other, 'Split right').click();
  await region(other, 'Pane 2')
    .getByRole('button', { name: (await chat.view()).title })
    .first()
    .click();
  for (const pane of ['Pane 1', 'Pane 2']) await field(region(other, pane), 'Message').fill(`Secret ${pane}`);

  await Promise.all([one.reload(), other.reload()]);
  expect(await field(one, 'Message').inputValue()).toBe('Secret one');
  for (const pane of ['Pane 1', 'Pane 2'])
    expect(await field(region(other, pane), 'Message').inputValue()).toBe(`Secret ${pane}`);

  await button(one, 'Sign out').click();
  for (const page of [one, other])
    await expect
      .poll(() => page.evaluate(() => JSON.stringify([localStorage, sessionStorage])))
      .not.toContain('Secret');
});

it('sends on neither the Enter of Safari’s input method nor a phone’s', async () => {
  const chat = await reprise.chat();
  const [desk, phone] = [
    await signedInPage(reprise, chat.path),
    await signedInPage(reprise, chat.path, PHONE),
  ];

  await field(desk, 'Message').fill('日本語');
  await field(desk, 'Message').dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await field(phone, 'Message').fill('One line');
  await field(phone, 'Message').press('Enter');

  expect(await field(desk, 'Message').inputValue()).toBe('日本語');
  expect(await field(phone, 'Message').inputValue()).toBe('One line\n');
  await button(phone, 'Send').tap();
  await expect.poll(() => chat.texts('user')).toEqual(['One line\n']);
});

it('moves the focus to the composer after an approval, and shows a denial as the user’s', async () => {
  const chat = await reprise.chat(script({ do: 'run', command: 'true' }, { do: 'run', command: 'false' }), {
    permissionMode: 'ask',
  });
  const page = await signedInPage(reprise, chat.path);

  await button(page, 'Allow').press('Enter');
  await page.keyboard.type('now');
  expect(await field(page, 'Message').inputValue()).toBe('now');

  await region(page, 'Approval').getByText('false').waitFor();
  await button(page, 'Deny').click();
  await statusBecomes(page, 'Finished');
  await expect
    .poll(() => entries(page, 'tool').allInnerTexts())
    .toEqual([expect.not.stringMatching(/Denied|Failed/), expect.stringContaining('Denied by you')]);
});

it('explains a bad value beside its field, and saves nothing', async () => {
  const before = (await reprise.api.get('/workspaces')).items.length;
  const page = await signedInPage(reprise, '/new');
  await page.getByText('Run a job').click();
  await field(page, 'Folder').fill(reprise.repository());
  await field(page, 'Goal').fill('Tidy up');
  await page.getByRole('radio', { name: /^Read/ }).check();
  const iterations = page.getByRole('spinbutton', { name: 'Iterations' });
  await iterations.fill('0');

  await button(page, 'Start the job').click();
  expect(await page.getByRole('alert').innerText()).toBe('Iterations: Must be more than 0.');
  expect(await iterations.evaluate((input) => [input === document.activeElement, input.ariaInvalid])).toEqual(
    [true, 'true'],
  );
  await iterations.fill('5');
  await field(page, 'Command of check 1').fill('true');
  await page.getByRole('spinbutton', { name: /^Time-out of check 1/ }).fill('-1');
  await button(page, 'Start the job').click();

  await page.getByRole('alert').getByText('Time-out of check 1, in seconds: Must be').waitFor();
  expect((await reprise.api.get('/workspaces')).items).toHaveLength(before);
});
