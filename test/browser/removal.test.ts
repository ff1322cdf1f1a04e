import { expect, it } from 'vitest';
import { blankPage, signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { git } from '../support/git.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, field, region, statusBecomes } from './dashboard.js';

const reprise = sharedReprise();
const stored = (page) => page.evaluate(() => JSON.stringify(localStorage));

it('asks again before a purge that loses files, and restores from the list', async () => {
  const workspace = await reprise.workspace({ name: 'Bulky', path: reprise.repository() });
  await workspace.until('ready');
  workspace.write('draft.txt', 'Unsaved work');
  workspace.write('vendor/lib.txt');
  git(`${workspace.dir}/vendor`, 'init');
  const page = await signedInPage(reprise, `${workspace.path}?panel=settings`);

  await button(page, 'Purge…').click();
  await button(page, 'Purge').click();
  expect(await page.getByRole('dialog').getByRole('alert').innerText()).toContain('vendor');
  expect(workspace.read('vendor/lib.txt')).toBe('');
  await button(page, 'Purge and lose them').click();
  await page.getByText('This workspace is purged.').waitFor();
  expect(workspace.read('draft.txt')).toBeUndefined();

  await page.getByRole('link', { name: 'All workspaces' }).click();
  await button(region(page, 'Archived'), 'Actions for Bulky').click();
  await page.getByRole('menuitem', { name: 'Restore' }).click();
  await region(page, 'Open')
    .getByRole('link', { name: /Bulky.*Ready/ })
    .waitFor();
  expect(workspace.read('draft.txt')).toBe('Unsaved work');
  await page.goto(`${workspace.path}?panel=timeline`);
  for (const sentence of ['was purged', 'was restored']) await page.getByText(sentence).waitFor();
});

it('deletes by the exact name, says that the branch was kept, and leaves its text in no tab or draft', async () => {
  const workspace = await reprise.workspace({ name: 'Doomed', path: reprise.repository() });
  const chat = await workspace.chat(script('A secret reply.'), { title: 'A secret title' });
  const other = await reprise.chat();
  const page = await signedInPage(reprise, other.path);
  await field(page, 'Message').fill('A kept draft');
  await page.goto(`${chat.path}?panel=settings`);
  await statusBecomes(page, 'Finished');
  await field(page, 'Message').fill('A secret draft');
  git(workspace.dir, 'commit', '--allow-empty', '--message', 'Unmerged');
  const branch = String((await workspace.view()).branch);
  const closedBrowser = await page.context().storageState();

  const [grid, log] = [await page.context().newPage(), await page.context().newPage()];
  await grid.goto(chat.path);
  await grid.getByLabel('Open in the grid').click();
  await region(grid, 'Pane 1').getByText('A secret reply.', { exact: true }).waitFor();
  await log.goto(`/log?workspace=${workspace.id}`);
  await log.getByText('A secret title').first().waitFor();

  await button(page, 'Delete…').click();
  const confirm = page.getByRole('dialog').getByRole('textbox');
  await confirm.fill('Doomed');
  expect(await button(page, 'Delete for good').isDisabled()).toBe(true);
  await confirm.fill(branch);
  await confirm.press('Enter');
  await page.getByText(`“Doomed” was deleted. Its branch ${branch} was kept.`).waitFor();

  await region(grid, 'Pane 1').getByText('This was deleted').waitFor();
  await log.getByText('Erased with its workspace').first().waitFor();
  for (const tab of [grid, log])
    await expect.poll(() => tab.locator('body').innerText()).not.toMatch(/secret|Doomed/);

  const reopened = await blankPage(reprise, { storageState: closedBrowser });
  await reopened.goto('/');
  for (const tab of [page, reopened]) {
    await expect.poll(() => stored(tab)).not.toContain('secret');
    expect(await stored(tab)).toContain('A kept draft');
  }
});
