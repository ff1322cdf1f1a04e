import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { gate } from '../support/gate.js';
import { addHook, commit, git } from '../support/git.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, field, region } from './dashboard.js';

const reprise = sharedReprise();
const write = (path: string, text: string) => ({ do: 'write', path, text }) as const;
const tree = (page) => page.getByRole('navigation', { name: 'Changed files' });

async function workspaceOn(files: Record<string, string>) {
  const repository = reprise.repository(files);
  git(repository, 'config', 'user.name', 'Test');
  git(repository, 'config', 'user.email', 'test@example.com');
  const workspace = await reprise.workspace({ path: repository });
  await workspace.until('ready');
  return { repository, workspace };
}

it('takes a diff through comments to a commit, a push and a conflict, with markup left as text', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const { repository, workspace } = await workspaceOn({
    'src/sum.ts': 'export const sum = 1;\nexport const rest = 0;\n',
    'before.txt': 'Moved.\n',
    'gone.txt': 'Farewell.\n',
  });
  const remote = reprise.sandbox.folder();
  git(remote, 'init', '--bare');
  git(repository, 'remote', 'add', 'origin', remote);
  renameSync(join(workspace.dir, 'before.txt'), join(workspace.dir, 'after.txt'));
  rmSync(join(workspace.dir, 'gone.txt'));
  const chat = await workspace.chat(
    script(
      write('src/sum.ts', 'export const sum = 2;\nexport const rest = 0;\n'),
      write(`${markup}.html`, `${markup}\n`),
      'Done.',
    ),
  );
  await chat.until({ status: 'idle', lastOutcome: 'completed' });

  const page = await signedInPage(reprise, `${chat.path}?panel=changes`);
  const sum = region(page, 'src/sum.ts');
  await sum.locator('[data-token~=keyword]').first().waitFor();
  expect(await sum.locator('[data-changed]').allInnerTexts()).toEqual(['1', '2']);
  await region(page, `${markup}.html`).locator('code', { hasText: markup }).waitFor();
  expect(await page.getByRole('complementary').locator('img').count()).toBe(0);
  await region(page, 'after.txt').getByText('Renamed, with no line changed.').waitFor();
  await region(page, 'gone.txt').getByText('Farewell.').waitFor();

  await button(sum, 'Comment on old line 1').click();
  await field(sum, 'Comment').fill('Never mind');
  await button(sum, 'Add comment').click();
  await button(sum, 'Remove the comment').waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await field(sum, 'Comment').fill('Why two?');
  await page.keyboard.press('Enter');
  await button(page, '2 comments').waitFor();
  await button(sum.getByRole('article', { name: 'Comment on old line 1' }), 'Remove the comment').click();

  await page.getByText('Split', { exact: true }).click();
  await tree(page).getByTitle('gone.txt').click();
  await page.waitForURL(/split=true.*file=gone.txt|file=gone.txt.*split=true/);
  await page.reload();
  await button(page, '1 comment').click();
  const tray = region(page, 'Unsent comments');
  await button(tray, 'Edit the comment').click();
  await field(tray, 'Comment').fill('Make it three.');
  await button(tray, 'Save').click();
  await button(tray, 'src/sum.ts, line 1').click();
  await sum.getByText('Make it three.').waitFor();
  await button(tray, 'Send to the agent').click();
  await expect
    .poll(() => chat.journal.of('prompt')[1]?.text)
    .toMatch(/src\/sum\.ts.*sum = 2.*Make it three\./s);
  expect(chat.journal.of('prompt')[1]?.text).not.toContain('Never mind');
  await tray.waitFor({ state: 'detached' });
  await chat.stop();
  await chat.until('idle');

  const dialog = page.getByRole('dialog');
  await button(page, 'Commit').click();
  const { title } = await reprise.api.get(`${workspace.path}/pull-request/draft`);
  await expect.poll(() => field(dialog, 'Commit message').inputValue()).toBe(title);
  await field(dialog, 'Commit message').fill('Raise the sum');
  await button(dialog, 'Commit').click();
  await page.getByText('Nothing to commit · 1 commit ahead of main · not pushed').waitFor();
  await button(page, 'Push').click();
  await page.getByText('1 commit ahead of main · pushed').waitFor();
  expect(git(remote, 'log', '-1', '--format=%s', String((await workspace.view()).branch))).toBe(
    'Raise the sum',
  );

  await button(page, 'Open pull request').click();
  expect(await dialog.getByRole('alert').innerText()).toMatch(/Install gh .* glab/);
  expect(await button(dialog, 'Push and open').isDisabled()).toBe(true);
  await button(dialog, 'Cancel').click();

  await (await workspace.chat(script('A newer chat.'))).until({ lastOutcome: 'completed' });
  commit(repository, { 'src/sum.ts': 'export const sum = 9;\n' });
  await button(page, 'Update from base').click();
  await page.getByRole('alert').getByText('src/sum.ts').waitFor();
  await button(page, 'Hand it to the agent').click();
  await expect.poll(() => chat.journal.of('prompt')[3]?.text).toContain('conflict');
  await expect.poll(async () => (await chat.texts('user')).at(-1)).toContain('conflict');
});

it('asks before it commits conflict markers, keeps the message of a commit that fails late, and counts a merge', async () => {
  const { repository, workspace } = await workspaceOn({ 'notes.md': 'Zero\n' });
  commit(repository, { local: 'work' });
  workspace.write('notes.md', '<<<<<<< HEAD\nOne\n=======\nTwo\n>>>>>>> main\n');
  const slow = gate(reprise.sandbox);
  addHook(repository, 'pre-commit', `${slow.command}; exit 1`);
  const page = await signedInPage(reprise, `${workspace.path}/new?panel=changes`);
  const dialog = page.getByRole('dialog');
  async function commitWithMarkers() {
    await button(dialog, 'Commit').click();
    await dialog.getByRole('alert').getByText('notes.md').waitFor();
    await button(dialog, 'Commit with the markers').click();
    await dialog.waitFor({ state: 'detached' });
  }

  await button(page, 'Commit').click();
  await field(dialog, 'Commit message').fill('Show a conflict');
  await commitWithMarkers();
  slow.open();
  await page.getByText('The commit failed.').waitFor();
  addHook(repository, 'pre-commit', 'true');
  await button(page, 'Commit').click();
  expect(await field(dialog, 'Commit message').inputValue()).toBe('Show a conflict');
  await commitWithMarkers();

  await button(page, 'Merge locally').click();
  await dialog.getByText('main gains 2 commits: 1 from this workspace and a merge commit.').waitFor();
  await button(dialog, 'Merge').click();
  await page.getByText('All changes are in main').waitFor();
});

it('opens 2,000 files, a binary and a 20 MB one among them, by reading only what is in sight', async () => {
  const { workspace } = await workspaceOn({ 'README.md': '# Sample\n' });
  for (let index = 0; index < 1998; index++)
    workspace.write(`src/file-${index}.ts`, `export const value = ${index};\n`.repeat(10));
  workspace.write('assets/image.png', '\0\u0001\u0002');
  workspace.write('assets/huge.log', 'A line of the log.\n\n'.repeat(1_000_000));

  const page = await signedInPage(reprise);
  const patches: string[] = [];
  page.on('request', (request) => request.url().includes('/changes/patch') && patches.push(request.url()));
  await page.goto(`${workspace.path}/new?panel=changes`);
  await page.getByText('2,000 files', { exact: true }).waitFor();
  for (const path of ['assets/image.png', 'assets/huge.log'])
    await region(page, path).getByText('binary or over 2 MB').waitFor();
  await region(page, 'src/file-0.ts').locator('code').first().waitFor();

  await field(page, 'Filter the files').pressSequentially('1500');
  await tree(page).getByTitle('src/file-1500.ts').click();
  await region(page, 'src/file-1500.ts').locator('code', { hasText: 'value = 1500' }).first().waitFor();
  await field(page, 'Filter the files').clear();

  expect(await tree(page).getByRole('button').count()).toBeLessThan(60);
  expect(await region(page, 'Diff').locator('[data-index]').count()).toBeLessThan(100);
  expect(patches.length).toBeLessThan(20);
  expect(patches.join()).not.toContain('assets');
});
