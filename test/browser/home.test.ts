import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { seriousFindings } from './axe.js';
import { button, connectionBecomes, region, sidebar } from './dashboard.js';

const SECRET = 'hunter2';
const reprise = sharedReprise({ config: { agents: { mine: { command: 'none', env: { KEY: SECRET } } } } });
const asks = (command: string) => script({ do: 'ask', kind: 'execute', command }, 'Done.');

it('tells what happened while the owner was away, and notifies once of what comes next', async () => {
  const workspace = await reprise.workspace({ name: 'Release' });
  const chat = await workspace.chat(asks('npm pack'), { title: 'Ship <b>it</b>' });
  await chat.until('waiting');
  const page = await signedInPage(reprise, '/settings');
  await page.getByText('maxRunningTurns').waitFor();
  expect(JSON.stringify(await reprise.api.get('/settings'))).not.toMatch(`${SECRET}|${reprise.token}`);

  // A headless browser has no desktop, and refuses the permission.
  const shown: string[] = [];
  await page.context().exposeFunction('show', (text: string) => shown.push(text));
  await page.context().addInitScript(() => {
    window.Notification = class extends EventTarget {
      static get permission() {
        return localStorage.permission ?? 'denied';
      }
      static requestPermission = async () => (localStorage.permission = 'granted');
      constructor(title, { body }) {
        super();
        window.show(`${title}: ${body}`);
      }
    };
  });
  await page.reload();
  await page.getByText('This browser blocks notifications').waitFor();
  await page.evaluate(() => {
    localStorage.permission = 'default';
    dispatchEvent(new Event('focus'));
  });
  await page.getByRole('switch', { name: 'Notify when something needs you' }).press('Space');
  await button(page, 'Send a test').waitFor();
  await page.evaluate(() => localStorage.setItem('reprise.seenAt', String(Date.now() - 3_600_000)));

  const home = await page.context().newPage();
  await home.goto('/');
  await connectionBecomes(home, 'Live');
  await expect.poll(() => home.evaluate(async () => (await navigator.locks.query()).pending.length)).toBe(1);
  await chat.answer('allow');
  const away = region(home, 'While you were away');
  await away.getByText('The agent finished a turn in “Ship <b>it</b>”.').waitFor();
  await region(home, '24 hours of activity')
    .getByRole('img', { name: /^Working: \w+\. Waiting for you: \w+\.$/ })
    .waitFor();

  await chat.send(asks('npm publish'));
  await button(home, 'Allow').waitFor();
  await expect.poll(() => shown).toEqual([expect.stringMatching(/^Release needs you: .*npm publish/)]);
  await page.close();
  await expect.poll(() => home.evaluate(async () => (await navigator.locks.query()).pending.length)).toBe(0);
  await chat.answer('allow');
  await chat.send(asks('git push'));
  await expect.poll(() => shown.slice(1)).toEqual([expect.stringContaining('git push')]);

  const { token } = await reprise.api.post('/tokens', {
    name: 'guest',
    role: 'viewer',
    workspaceIds: [(await reprise.workspace()).id],
  });
  expect((await reprise.api.as(token).get('/news')).workspaces).toEqual([]);
  expect((await reprise.api.as(token).get('/titles?q=ship')).sessions).toEqual([]);
  await chat.stop();
  await chat.until('idle');
  await reprise.api.delete(`${workspace.path}?confirm=Release`);
  await away.getByText('Nothing has finished or failed').waitFor();
  await home.getByText('No agent has worked').waitFor();
});

it('finds an old session from the keyboard, and keeps a crowded sidebar short', async () => {
  const billing = await reprise.workspace({ name: 'Billing' });
  const old = await billing.chat(undefined, { title: 'Round src/tax.ts' });
  const untitled = await billing.chat();
  const others = await Promise.all(Array.from({ length: 6 }, () => reprise.workspace()));
  await Promise.all(
    [billing, ...others].flatMap((workspace) =>
      Array.from({ length: 5 }, () => workspace.chat(undefined, { title: 'Filler' })),
    ),
  );
  const page = await signedInPage(reprise, '/agents');
  await sidebar(page).getByText('Billing').waitFor();
  expect(await sidebar(page).getByText('Filler').count()).toBe(0);

  const finder = page.getByRole('combobox', { name: 'Find a session, workspace or command' });
  await page.keyboard.press('Control+k');
  await finder.fill('bill TAX!');
  await finder.press('Enter');
  await page.waitForURL(old.path);
  await expect.poll(() => sidebar(page).getByText('Filler').count()).toBe(5);

  await page.getByRole('textbox', { name: 'Message' }).press('Control+k');
  await finder.fill('show t');
  await finder.press('ArrowDown');
  expect(await page.getByRole('option', { selected: true }).innerText()).toContain('Show timeline');
  await finder.press('Enter');
  await page.waitForURL(`${old.path}?panel=timeline`);

  expect((await reprise.api.get('/titles?q=bill+new+sess')).sessions).toMatchObject([{ id: untitled.id }]);
  expect((await reprise.api.get('/titles?q=billing')).sessions).toEqual([]);
});

it('warns on every page of a disk that is nearly full', async () => {
  const page = await signedInPage(reprise, '/workspaces');
  await page.route('**/api/overview', async (route) => {
    const overview = await (await route.fetch()).json();
    await route.fulfill({ json: { ...overview, lowDisks: [{ host: 'local', space: 'low' }] } });
  });

  await page.reload();

  await page.getByText('The disk of the host “local” is nearly full.').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
