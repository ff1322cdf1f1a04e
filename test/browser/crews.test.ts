import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { delegate, subagent } from '../support/crews.js';
import { script, type Steps } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';
import type { Reprise } from '../support/reprise.js';
import { button, region, sidebar, statusBecomes } from './dashboard.js';

const HANG = { do: 'hang' } as const;

async function rootThatPlays(reprise: Reprise, ...steps: Steps) {
  const workspace = await reprise.workspace({ path: reprise.repository() });
  return workspace.chat(script(...steps), { title: 'Lead' });
}

it('offers to resume as many sessions as the run takes, with crews folded and unfolded', async () => {
  const reprise = await startReprise();
  const hangsTwice = [HANG, HANG];
  const root = await rootThatPlays(reprise, delegate('Docs', ...hangsTwice), ...hangsTwice);
  const crew = [root, await subagent(reprise, root.workspace, 'Docs')];
  const page = await signedInPage(reprise, root.path);
  const nested = sidebar(page).getByRole('group', { name: 'Sub-agents of Lead' });

  async function crashAndResume(hangs: number, offer: string) {
    for (const { journal } of crew)
      await expect.poll(() => journal.of('step').filter((step) => step.do === 'hang')).toHaveLength(hangs);
    await reprise.crashAndRestart();
    await page.reload();
    await button(sidebar(page), `Resume ${offer}`).click();
    await region(page, 'Resume').getByText(`Resumed ${offer}`, { exact: true }).waitFor();
    return (await reprise.api.get('/overview')).latestResumeRun;
  }

  await nested.getByRole('link', { name: 'Docs' }).waitFor();
  expect(await crashAndResume(1, '2 sessions')).toMatchObject({ total: 2 });

  await button(nested, '1 sub-agent').click();
  await nested.getByRole('link').waitFor({ state: 'detached' });
  await region(page, 'Resume').waitFor({ state: 'detached' });
  expect(await crashAndResume(2, '1 session')).toMatchObject({ total: 1 });
  await region(page, 'Sub-agent report').waitFor();
});

it('shows a sub-agent’s report as a card, and stops the others from their idle root', async () => {
  const reprise = await startReprise();
  const root = await rootThatPlays(
    reprise,
    delegate('Docs', 'All written.'),
    delegate('Tests', HANG),
    'Sent.',
  );
  const slow = await subagent(reprise, root.workspace, 'Tests');
  const page = await signedInPage(reprise, root.path);
  await region(page, 'Sub-agent report').getByText('All written.').waitFor();
  await region(page, 'Crew').getByText('1 sub-agent yet to report. Tests').waitFor();
  await statusBecomes(page, 'Finished');

  await button(page, 'Stop').click();
  await slow.until({ status: 'idle', lastOutcome: 'stopped' });
  await button(page, 'Stop').waitFor({ state: 'detached' });

  await page.getByRole('link', { name: 'Open the sub-agent' }).click();
  await expect
    .poll(() => region(page, 'Crew').allInnerTexts())
    .toEqual([expect.stringContaining('It has reported to Lead')]);
});
