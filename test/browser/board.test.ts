import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { claim, script } from '../support/demo-agent.js';
import { commit, git, withAuthor } from '../support/git.js';
import { sharedReprise } from '../support/lifecycle.js';
import { seriousFindings } from './axe.js';
import { button, field, region } from './dashboard.js';

const reprise = sharedReprise();

it('previews a pasted list, shows its lanes on a board, and finishes without what is stuck', async () => {
  const loop = await reprise.loop({ finalization: [[claim()]] }, { path: withAuthor(reprise.repository()) });
  const page = await signedInPage(reprise, `${loop.workspace.path}/job?panel=tasks`);
  const list = [
    '## Context\n- The cache is fixed\n## Work',
    `- [ ] Add a retry\n  ${script({ do: 'write', path: 'retry.txt', text: 'Three times' }, claim())}`,
    `- [ ] Speed it up\n  ${script({ do: 'fail', message: 'No idea' })}`,
    '- [ ] Measure it (after: 1)',
  ];
  await field(page, 'New task').fill('{"name": "shop"}');
  await page.getByText('This cannot be added: JSON must be a list of tasks').waitFor();
  await field(page, 'New task').fill(list.join('\n'));
  expect(await region(page, 'Understood').innerText()).toMatch(
    /3 open tasks[^]*context[^]*Measure it.*after 1/,
  );
  await page.getByLabel('Work on tasks').selectOption('2');
  await button(page, 'Add list').click();
  await page.getByRole('button', { name: /^Measure it/ }).click();
  await button(page, 'Edit').click();
  await page.getByLabel('Depends on').first().click();
  await page.getByRole('option', { name: 'Speed it up' }).click();
  await field(page, 'Title').press('Enter');
  await loop.task({ dependsOn: [expect.any(String), expect.any(String)] });
  await loop.start({ parallel: 2 });

  const card = (column: string, name: string) => region(page, column).getByRole('article', { name });
  await card('Stuck', 'Speed it up').waitFor();
  await card('Waiting', 'Measure it').getByText('After Speed it up').waitFor();
  await button(page, 'Finish without it').waitFor();
  await card('Landed', 'Add a retry').waitFor();
  expect(await seriousFindings(page, 'main')).toEqual([]);
  expect(await region(page, 'Board').evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await page.getByRole('button', { name: /^Speed it up\s*Stuck/ }).waitFor();
  await card('Landed', 'Add a retry').getByRole('link', { name: 'Diff' }).click();
  await page.getByText('Three times').waitFor();
  await page.goBack();
  await card('Stuck', 'Speed it up').getByRole('link', { name: 'Conversation' }).click();
  await page.getByRole('link', { name: 'Back to its board' }).click();

  const { lane } = await loop.task({ title: 'Speed it up' });
  await card('Stuck', 'Speed it up').getByRole('button', { name: 'Retry' }).click();
  await expect
    .poll(async () => (await loop.task({ title: 'Speed it up' })).lane?.id ?? lane?.id)
    .not.toBe(lane?.id);
  await loop.until('blocked');
  await button(page, 'Finish without it').click();
  await loop.until({ state: 'completed', tasks: { done: 2, total: 2 } });
});

it('lands a branch from the Changes tab, once the owner’s own edit is out of the way', async () => {
  const path = withAuthor(reprise.repository({ 'notes.txt': 'One' }));
  const workspace = await reprise.workspace({ path, checks: [{ name: 'unit', command: 'true' }] });
  await workspace.until('ready');
  const tip = commit(workspace.dir, { 'notes.txt': 'Two' });
  git(path, 'rm', '--quiet', 'notes.txt');
  const page = await signedInPage(reprise, `${workspace.path}/new?panel=changes`);

  await region(page, 'Git').getByRole('button', { name: 'Land', exact: true }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Land' }).click();
  await region(page, 'Landing')
    .getByText(/would overwrite files/)
    .waitFor();
  git(path, 'reset', '--hard');

  await region(page, 'Landing')
    .getByText(`Landed on main as ${tip.slice(0, 7)}`)
    .waitFor();
  expect(git(path, 'rev-parse', 'main')).toBe(tip);
});
