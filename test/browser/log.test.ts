import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, choose, field, region } from './dashboard.js';

const reprise = sharedReprise();

it('filters the live log, and traces an event to the owner and the prompt', async () => {
  const workspace = await reprise.workspace({ name: 'Traced' });
  const page = await signedInPage(reprise, '/log');
  const events = page.getByRole('list', { name: 'Events' });
  await choose(page, 'Workspace', 'Traced');
  await events.getByText('WorkspacePrepared').waitFor();

  const prompt = script('Hello.');
  await workspace.chat(prompt);
  await events.getByText('TurnEnded').waitFor();
  expect(await events.innerText()).not.toContain('TextStreamed');
  await page.getByRole('switch', { name: 'Transcript events' }).click();
  await events.getByText('TextStreamed').first().waitFor();

  await choose(page, 'Type', 'TurnEnded');
  await page.reload();
  await expect.poll(() => events.getByRole('link').count()).toBe(1);
  await events.getByRole('link').click();
  expect(await region(page, 'The prompt, as the agent got it').innerText()).toContain(prompt);
  expect(await region(page, 'Causes, nearest first').innerText()).toContain('TurnQueued');
  expect(await page.locator('dl').innerText()).toMatch(/Chain begun by\s+owner/);
});

it('pages back through a long history in sentences, and shows the workspace as it was', async () => {
  const workspace = await reprise.workspace({ name: 'Before' });
  for (let number = 1; number <= 60; number++) {
    await reprise.api.post(`${workspace.path}/tasks`, { title: `Task ${number}` });
  }
  const page = await signedInPage(reprise, `${workspace.path}/new?panel=timeline`);
  const timeline = page.getByRole('list', { name: 'Timeline' });
  await timeline.getByText('The task “Task 60” was added.').waitFor();
  await reprise.api.patch(workspace.path, { name: 'After' });
  await expect.poll(() => timeline.getByRole('listitem').first().innerText()).toContain('renamed “After”');
  expect(await timeline.getByRole('listitem').count()).toBeLessThan(40);

  await timeline.getByText('Task 59').click();
  await page.reload();
  await expect.poll(() => region(page, 'History').innerText()).toMatch(/Before[^]*0 of 59 done/);
  await button(page, 'Step back').click();
  await region(page, 'History').getByText('0 of 58 done').waitFor();
  await page.getByRole('slider').press('Home');
  await region(page, 'History').getByText('Tasks · none').waitFor();

  await expect
    .poll(async () => {
      await timeline.locator('..').evaluate((box) => box.scrollTo(0, box.scrollHeight));
      return timeline.innerText();
    })
    .toContain('The workspace was created');
  await timeline.getByRole('link', { name: 'Show in the log' }).last().click();
  await page.getByRole('heading', { name: 'WorkspaceCreated' }).waitFor();
});

it('searches the reference, and loads nothing from elsewhere', async () => {
  const page = await signedInPage(reprise, '/reference');
  await field(page, 'Search the reference').fill('post tokens');
  const route = page.getByRole('group').filter({ hasText: '/api/tokens' });
  await route.locator('summary').click();
  await expect.poll(() => route.innerText()).toMatch(/owner[^]*Body[^]*workspaceIds/);

  await field(page, 'Search the reference').fill('ResumeAll');
  await region(page, 'Requests').getByText('ResumeAllRequested', { exact: true }).waitFor();
  await region(page, 'Outcomes').getByText('ResumeAllFinished', { exact: true }).waitFor();
  const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(new Set(urls.map((url) => new URL(url).origin))).toEqual(new Set([reprise.url]));
});
