import { expect, it } from 'vitest';
import { gateShows, recordWrites } from '../browser/chips.js';
import {
  button,
  planButton,
  choose,
  connectionBecomes,
  entries,
  field,
  loopBecomes,
  region,
  sandboxSwitch,
  send,
  sidebar,
  statusBecomes,
  tokenOf,
} from '../browser/dashboard.js';
import { blankPage, signedInPage } from '../support/browser.js';
import { proposal, script } from '../support/demo-agent.js';
import { git } from '../support/git.js';
import { sharedReprise } from '../support/lifecycle.js';
import { writeFiles } from '../support/sandbox.js';
import { worktree } from '../support/worktree.js';

const reprise = sharedReprise();
const edit = (path: string) => ({ do: 'edit', path, append: `A line for ${path}\n` }) as const;
const write = (path: string, text: string) => ({ do: 'write', path, text }) as const;

it('signs in by a link that works once, leaves the URL and sets no cookie', async () => {
  const { url } = await reprise.api.post('/sign-in-links');
  const page = await blankPage(reprise);
  await page.goto(url);
  await connectionBecomes(page, 'Live');
  expect(page.url()).toBe(`${reprise.url}/`);
  expect(await page.context().cookies()).toEqual([]);

  await page.reload();
  await connectionBecomes(page, 'Live');

  const stranger = await blankPage(reprise);
  await stranger.goto(url);
  expect(await stranger.getByRole('alert').innerText()).toContain('used or too old');
  expect(await tokenOf(stranger)).toBeNull();
});

it('starts a workspace and its first session from one form', async () => {
  const path = reprise.repository({ '.gitignore': '.env\n', 'a.txt': 'committed' });
  writeFiles(path, { '.env': 'KEY=1', 'a.txt': 'not committed' });
  const page = await signedInPage(reprise);
  await sidebar(page).getByRole('link', { name: 'New', exact: true }).click();

  await field(page, 'Name').fill('Login fix');
  await field(page, 'Folder').fill(path);
  await page.getByText('This checkout has uncommitted changes').waitFor();
  await page.getByText('.env', { exact: true }).waitFor();
  await sandboxSwitch(page).uncheck();
  await field(page, 'Setup command').fill('cp .env seen');
  await field(page, 'First message').fill(script({ do: 'read', path: 'seen' }, 'Read it.'));
  expect(await page.getByRole('combobox', { name: 'Agent' }).inputValue()).toBe('Demo agent (scripted)');
  await choose(page, 'Permissions', 'Allow edits');
  await button(page, 'Create workspace').click();

  await statusBecomes(page, 'Finished');
  await button(page, 'Read seen').click();
  expect(await entries(page, 'tool').innerText()).toContain('KEY=1');
  const { items } = await reprise.api.get('/workspaces');
  expect(items.filter(({ name }) => name === 'Login fix')).toMatchObject([
    { isolation: 'worktree', copyFiles: ['.env'], settings: { agent: 'demo', permissionMode: 'edits' } },
  ]);
  await page.goto('/new');
  expect(await field(page, 'Name').inputValue()).toBe('');
});

it('shows each change before it is made, and makes only the allowed one', async () => {
  const chat = await reprise.chat(script(edit('yes.txt'), edit('no.txt'), 'Done.'));
  const page = await signedInPage(reprise, chat.path);
  await region(page, 'Approval').getByText('A line for yes.txt').waitFor();
  expect(chat.workspace.read('yes.txt')).toBeUndefined();
  await button(page, 'Allow').click();
  await region(page, 'Approval').getByText('A line for no.txt').waitFor();
  await button(page, 'Deny').click();

  await statusBecomes(page, 'Finished');
  expect(['yes.txt', 'no.txt'].map((name) => chat.workspace.read(name))).toEqual([
    'A line for yes.txt\n',
    undefined,
  ]);
  await button(page, 'Edit yes.txt').click();
  expect(await entries(page, 'tool').locator('[data-mark="+"]').allInnerTexts()).toEqual([
    'A line for yes.txt',
  ]);
});

it('takes a job from the form to completed, with the check that the folder suggests', async () => {
  const path = reprise.repository({ 'package.json': '{"scripts": {"test": "true"}}' });
  const page = await signedInPage(reprise, '/new');
  await page.getByText('Run a job').click();
  await page.getByText('There is no check').waitFor();
  await field(page, 'Name').fill('Notes');
  await field(page, 'Folder').fill(path);
  await expect.poll(() => field(page, 'Command of check 1').inputValue()).toBe('npm run test');
  await field(page, 'Command of check 1').fill('test -f DEMO_NOTES.md');
  await field(page, 'Setup command').fill('');
  await sandboxSwitch(page).uncheck();
  await field(page, 'Goal').fill('Take a note.');
  await page.getByRole('spinbutton', { name: 'Iterations' }).fill('9');
  await button(page, 'Start the job').click();
  expect(await page.locator('input[type=radio]:invalid').count()).toBe(4);

  await page.getByRole('radio', { name: 'Allow everything' }).check();
  await button(page, 'Start the job').click();
  await loopBecomes(page, 'Completed');

  const bar = await region(page, 'Loop').innerText();
  expect(bar).toContain('Iteration 3 of 9');
  expect(bar).toContain('2 tasks checked by Reprise. No test file changed.');
  expect(await field(page, 'Session title').inputValue()).toBe('Verify the whole job');
  await button(page, 'Reprise: mark task done').waitFor();
  await sidebar(page).getByText('Ready to land').waitFor();
});

it('plans first when asked, takes a typed go, and is approved from Home', async () => {
  const chat = await (await reprise.workspace({ name: 'Search' })).chat();
  const page = await signedInPage(reprise, chat.path);
  await page.getByRole('switch', { name: 'Plan first' }).click();
  await chat.until({ mode: 'orchestrator' });
  await send(page, proposal(['One.'], ['Two.']));
  await gateShows(page, 1);
  const gate = (await chat.view()).plan?.gate;
  const writes = recordWrites(page);
  await send(page, 'go');
  await gateShows(page, 2);
  expect(writes).toMatchObject([{ body: { text: 'go', gate } }]);

  await sidebar(page)
    .getByRole('link', { name: /^Search .*Plan to approve$/ })
    .waitFor();
  await sidebar(page).getByRole('link', { name: 'Home' }).click();
  await planButton(page.getByRole('region', { name: 'Needs you' }), 'Go').click();
  await chat.until({ planStatus: 'completed' });
});

it('leads from a turn to its changes, rewinds to it, undoes that, and merges', async () => {
  const { repository, workspace } = await worktree(reprise, { 'notes.md': 'Zero\n' });
  const chat = await workspace.chat(script(write('notes.md', 'One\n'), 'First.'));
  await chat.send(script(write('notes.md', 'Two\n'), write('extra.md', 'Extra\n'), 'Second.'));
  const page = await signedInPage(reprise, chat.path);
  const links = page.getByRole('link', { name: 'Changes of this turn' });
  await expect.poll(() => links.count()).toBe(2);
  await links.first().click();
  await expect.poll(() => region(page, 'Diff').locator('code').allInnerTexts()).toEqual(['Zero', 'One']);

  const dialog = page.getByRole('dialog');
  await button(page, 'Rewind…').click();
  await dialog.getByText('Only files change').waitFor();
  await button(dialog, 'Rewind').click();
  await page.getByText('The files are rewound.').waitFor();
  expect([workspace.read('notes.md'), workspace.read('extra.md')]).toEqual(['One\n', undefined]);

  await choose(page, 'Changes to show', 'Uncommitted');
  await button(page, 'Undo the rewind').click();
  await region(page, 'extra.md').getByText('Extra', { exact: true }).waitFor();
  await region(page, 'notes.md').getByText('Two').waitFor();

  await button(page, 'Commit').click();
  await button(dialog, 'Commit').click();
  await page.getByText('Everything is committed').waitFor();
  await button(page, 'Merge locally').click();
  await button(dialog, 'Merge').click();
  await button(page, 'Archive').click();
  await workspace.until('archived');
  expect(git(repository, 'show', 'main:notes.md')).toBe('Two');
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.getByText('A rewind was undone.').waitFor();
});
