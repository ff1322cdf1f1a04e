import { afterAll, beforeAll, expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { claim, scriptLoop } from '../support/demo-agent.js';
import { FILES, repliesIn, writes } from '../support/forges/following.js';
import { Forge, FORGE_ENV } from '../support/forges/forge.js';
import { github } from '../support/forges/github.js';
import { commit } from '../support/git.js';
import { sharedReprise } from '../support/lifecycle.js';
import { until } from '../support/until.js';
import { seriousFindings } from './axe.js';
import { button, field, region, sidebar } from './dashboard.js';

const reprise = sharedReprise({ env: FORGE_ENV });
const forge = new Forge(github);
beforeAll(() => forge.start(reprise.sandbox));
afterAll(() => forge.stop());

it('opens a pull request, hands over a failure and a comment from Home, merges it, and archives several', async () => {
  const project = forge.project(reprise.repository(FILES));
  const request = { path: project.checkout, settings: { permissionMode: 'auto' } };
  const workspace = await reprise.workspace({ ...request, name: 'Count' });
  await workspace.until('ready');
  scriptLoop(reprise.loopScripts, workspace.dir, { work: [writes('fixed.txt')], finalization: [[claim()]] });
  commit(workspace.dir, { 'notes.md': 'One\n' });

  const page = await signedInPage(reprise, `${workspace.path}/new?panel=changes`);
  const card = region(page, 'Pull request');
  await button(page, 'Open pull request').click();
  await field(page, 'Title').fill('Count to one');
  await button(page, 'Push and open').click();
  await card.getByText(/In review · #\d+ Count to one/).waitFor();
  expect(project.pullRequests).toMatchObject([{ title: 'Count to one', body: '## Goal\n\nCount' }]);
  expect(await button(page, 'Open pull request').count()).toBe(0);

  project.pullRequests[0].state = 'closed';
  await button(card, 'Refresh').click();
  await button(page, 'Open pull request').click();
  await button(page, 'Push and open').click();
  await card.getByText('In review').waitFor();
  const pr = project.pullRequests[1];
  pr.ran('unit', 'passed');
  pr.ran('lint', 'failed', { log: 'add.js:1 no-unused-vars' });
  const thread = pr.comment('stranger', '<img src=x onerror=alert(1)> Why minus?');
  await button(card, 'Refresh').click();
  await sidebar(page).getByText('CI failing').waitFor();

  await page.goto('/');
  await card.getByText('<img src=x onerror=alert(1)> Why minus?').waitFor();
  await card.getByText('End of the log').click();
  await card.getByText('add.js:1 no-unused-vars').waitFor();
  expect(await card.getByRole('link', { name: 'Failed check: CI / lint' }).getAttribute('href')).toContain(
    '/job/',
  );
  expect(await seriousFindings(page)).toEqual([]);
  await button(card, 'Hand over all 2').click();
  await until(() => expect(repliesIn(thread)).toHaveLength(1));

  pr.review = 'approved';
  await region(page, 'Finished work').getByRole('link', { name: 'Count' }).click();
  await button(card, 'Refresh').click();
  await sidebar(page).getByText('Approved').waitFor();
  await button(card, 'Merge…').click();
  expect(await seriousFindings(page)).toEqual([]);
  await button(page.getByRole('dialog'), 'Merge').click();
  await button(card, 'Archive').waitFor();

  const other = await reprise.workspace({ ...request, name: 'Other' });
  await page.goto('/workspaces');
  await button(page, 'Select merged').click();
  await page.getByRole('checkbox', { name: 'Select Other' }).check();
  expect(await seriousFindings(page)).toEqual([]);
  await button(page, 'Archive 2 selected').click();
  await region(page, 'Archived').getByText('Archived · Merged').waitFor();
  await other.until('archived');
});

it('starts a job from an issue’s address, on an existing pull request', async () => {
  const project = forge.project(reprise.repository(FILES));
  const url = github.issueUrl(project, project.issue('add() subtracts', 'It should add.'));
  project.push('begun', { 'begun.txt': '' });
  const pr = project.open({ branch: 'begun' });

  const page = await signedInPage(reprise, '/new');
  await page.getByText('Run a job').click();
  await field(page, 'Folder').fill(project.checkout);
  await field(page, 'Existing branch or pull request').fill(`#${pr.number}`);
  await field(page, 'From an issue').fill(url);
  await button(page, 'Read the issue').click();
  await expect.poll(() => field(page, 'Goal').inputValue()).toContain('| It should add.');
  await page.getByRole('switch', { name: /^Open a pull request/ }).check();
  await page.getByRole('switch', { name: /^Work on feedback/ }).check();
  await page.getByRole('radio').and(page.locator('[value=ask]')).check();
  expect(await seriousFindings(page)).toEqual([]);
  await button(page, 'Start the job').click();

  await region(page, 'Pull request').getByText('In review').waitFor();
  const made = (await reprise.api.get('/workspaces')).items.at(-1);
  expect(made).toMatchObject({ name: 'add() subtracts', branch: 'begun', actsOnPullRequest: true });
  const [enabled] = await reprise.api.events({ workspaceId: made.id, type: 'LoopEnabled' });
  expect(enabled.data.issues).toMatchObject([{ url }]);
});

it('makes a backlog of a label’s issues from the command line, and refuses an expired login before any work', async () => {
  const project = forge.project(reprise.repository(FILES));
  const issues = ['One', 'Two'].map((title) => project.issue(title, '', { labels: ['bug'] }));
  const run = (...flags) =>
    reprise.cli([
      'run',
      '--path',
      project.checkout,
      '--permission-mode',
      'ask',
      '--detach',
      '--json',
      ...flags,
    ]);

  const { workspace } = JSON.parse((await run('--label', 'bug', '--pr')).stdout);

  const { items } = await reprise.api.get(`/workspaces/${workspace.id}/tasks`);
  expect(items.slice(0, 2).map(({ title }) => title)).toEqual(
    issues.map(({ number, title }) => `Issue ${number}: ${title}`),
  );
  expect((await reprise.cli(['archive', '--merged', workspace.id])).stdout).toContain(
    'Archived “Issues labelled bug”',
  );
  project.intercept = ({ reply }) => reply(...github.signedOut);
  expect(await run('Goal', '--pr')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('gh auth'),
  });
});
