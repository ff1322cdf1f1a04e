import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, connectionBecomes, field, region, sidebar } from './dashboard.js';

const reprise = sharedReprise();
const LONG = 'unbroken'.repeat(40);

it('fits every page into 390 px, and breaks no rule of the content security policy', async () => {
  const workspace = await reprise.workspace({ name: LONG.slice(0, 100), path: reprise.repository() });
  const chat = await workspace.chat(
    script(`${LONG}\n\n\`\`\`\n${LONG}\n\`\`\``, { do: 'edit', path: 'a', append: LONG }),
    { title: LONG },
  );
  await chat.send(LONG);
  const page = await signedInPage(reprise, '/', { viewport: { width: 390, height: 800 } });
  const complaints: string[] = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));

  const views = {
    '/': button(page, 'Allow'),
    '/new': button(page, 'Create workspace'),
    '/workspaces': region(page, 'Open').getByText('Awaiting approval'),
    [`${workspace.path}/new`]: button(page, 'Send'),
    [`${workspace.path}/sessions`]: region(page, 'Sessions').locator('time'),
    [`${chat.path}?panel=settings`]: button(page, 'Save changes'),
    [`${chat.path}?panel=timeline`]: page.getByRole('link', { name: 'Show in the log' }).first(),
    [`${chat.path}?panel=schedules`]: button(page, 'Add the cron'),
    [`/search?q=${LONG}`]: page.locator('main time').first(),
    '/agents': region(page, 'Tokens and cost'),
    '/settings': button(page, 'Create token'),
    '/log/1': region(page, 'Data'),
    '/reference': region(page, 'Requests'),
    [chat.path]: button(page, 'Stop'),
  };
  for (const [path, lastControl] of Object.entries(views)) {
    await page.goto(path);
    const { x, width } = await lastControl.boundingBox();
    expect(x + width, `the right edge on ${path}`).toBeLessThanOrEqual(390);
    const sideways = await page.evaluate(() =>
      [...document.querySelectorAll('html, main, main div')]
        .filter(
          (box) =>
            box.scrollWidth > box.clientWidth + 1 &&
            box.matches('html, main') === (getComputedStyle(box).overflowX !== 'auto'),
        )
        .map((box) => box.className || box.tagName),
    );
    expect(sideways, `what scrolls sideways on ${path}`).toEqual([]);
  }
  expect(complaints).toEqual([]);

  await button(page, 'Open the sidebar').click();
  await sidebar(page).getByRole('link', { name: 'All workspaces' }).click();
  await sidebar(page).waitFor({ state: 'detached' });

  // React tells the console of the error, once a boundary has caught it.
  await page.route('**/sidebar-drawer-*.js', (route) => route.abort());
  const caught = page.waitForEvent('console', (message) => /import.*sidebar-drawer/.test(message.text()));
  await page.reload();
  await button(page, 'Open the sidebar').click();
  await caught;
  expect(await page.getByRole('heading', { name: 'All workspaces' }).isVisible()).toBe(true);
});

it('opens Home, and a conversation, with less than 300 KB of gzipped script', async ({ annotate }) => {
  const chat = await reprise.chat(script('Hello.'));
  const page = await signedInPage(reprise);
  const views = {
    Home: ['/', region(page, '24 hours of activity')],
    'A conversation': [chat.path, page.getByText('Hello.', { exact: true })],
  } as const;
  for (const [name, [path, sign]] of Object.entries(views)) {
    await page.goto(path);
    await sign.waitFor();
    const urls = await page.evaluate(() =>
      performance.getEntriesByType('resource').map((entry) => entry.name),
    );
    const scripts = await Promise.all(
      urls.filter((url) => url.endsWith('.js')).map(async (url) => (await fetch(url)).text()),
    );
    const bytes = scripts.reduce((sum, text) => sum + gzipSync(text).length, 0);
    await annotate(`${name}: ${bytes} bytes`);
    expect(scripts.length, name).toBeGreaterThan(1);
    expect(bytes, name).toBeLessThan(300_000);
  }
});

it('sends the browser no schemas, which a constant imported from beside one would bring along', () => {
  const assets = new URL('../../dist/web/assets/', import.meta.url);
  const holding = (text: string) =>
    readdirSync(assets).filter((name) => readFileSync(new URL(name, assets), 'utf8').includes(text));
  expect(holding('Open pull request')).not.toEqual([]);
  expect(holding('ZodError')).toEqual([]);
});

it('says what is wrong with an unknown address', async () => {
  const page = await signedInPage(reprise, '/sessions/unknown');
  expect(await page.getByRole('alert').innerText()).toContain('No session has this id');
  await page.goto('/nowhere');
  await page.getByText('There is no page at this address').waitFor();
});

it('recovers by itself from a read that failed', async () => {
  const chat = await reprise.chat();
  const page = await signedInPage(reprise);
  await page.route(`**/api${chat.path}`, (route) => route.abort());
  await page.goto(chat.path);
  await page.getByText('Reprise did not answer').waitFor();
  await page.unrouteAll();
  expect(await field(page, 'Message').isEditable()).toBe(true);
});

it('starts in the system’s theme, and remembers a switch', async () => {
  const page = await signedInPage(reprise, '/', { colorScheme: 'dark' });
  await button(page, 'Use the light theme').click();
  await page.reload();
  await connectionBecomes(page, 'Live');
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
    'rgb(255, 255, 255)',
  );
});
