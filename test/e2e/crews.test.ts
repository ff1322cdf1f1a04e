import { expect, it } from 'vitest';
import { delegate, subagent } from '../support/crews.js';
import { script, type Steps } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { isRunning } from '../support/processes.js';
import { hears, reportersTo, reportsHeard } from '../support/reviews.js';
import { until } from '../support/until.js';

const reprise = sharedReprise({ config: { maxRunningTurns: 3 } });
const hang = { do: 'hang' } as const;

/** A root that gives each title's sub-agent the same steps, and then plays its own. */
async function crew(titles: string[], theirs: Steps, own: Steps) {
  const workspace = await reprise.workspace({ path: reprise.repository() });
  const root = await workspace.chat(script(...titles.map((title) => delegate(title, ...theirs)), ...own));
  return { root, subagents: await Promise.all(titles.map((title) => subagent(reprise, workspace, title))) };
}

it('stops running and queued sub-agents with their root, which hears nothing of it', async () => {
  const { root, subagents } = await crew(['One', 'Two', 'Three'], [delegate('Deeper'), hang], [hang]);
  const steps = () => subagents.flatMap(({ journal }) => journal.of('step'));
  await until(() => expect(steps().filter((step) => step.do === 'hang')).toHaveLength(2));
  const statuses = await Promise.all(subagents.map(async (each) => (await each.view()).status));
  expect(statuses.sort()).toEqual(['queued', 'running', 'running']);

  await root.stop();

  for (const each of [root, ...subagents]) await each.until('idle');
  for (const each of subagents) expect(await each.view()).toMatchObject({ return: { state: 'dropped' } });
  await until(() => expect(reprise.journal.pids().filter(isRunning)).toEqual([]));
  expect(subagents.flatMap(({ journal }) => journal.of('prompt'))).toHaveLength(2);
  expect(subagents.flatMap(({ journal }) => journal.of('mcp'))).toMatchObject([{ ok: false }, { ok: false }]);
  expect([await reportersTo(root), reportsHeard(root.workspace)]).toEqual([[], []]);
});

it('resumes as many sessions as it counts, with crews folded and unfolded', async () => {
  const { root, subagents } = await crew(['One', 'Two'], [hang, hang, 'Done.'], [hang, hang]);
  const everyone = [root, ...subagents];

  for (const [round, { crewMode, total }] of [
    { crewMode: true, total: 1 },
    { crewMode: false, total: 3 },
  ].entries()) {
    for (const { journal } of everyone)
      await until(() => expect(journal.of('step').filter((it) => it.do === 'hang')).toHaveLength(round + 1));
    await reprise.crashAndRestart();
    for (const each of everyone) await each.until('interrupted');
    expect(await reprise.api.get('/overview')).toMatchObject({ resumableCount: 3, resumableCrewCount: 1 });

    const run = await reprise.api.post('/sessions/resume-all', { crewMode });

    expect(run.total).toBe(total);
    const { resumed } = await until(async () => {
      const view = await reprise.api.get(`/resume-runs/${run.runId}`);
      expect(view.status).toBe('finished');
      return view;
    });
    expect(resumed).toHaveLength(total);
  }

  await hears(root, 2);
  expect((await reportersTo(root)).sort()).toEqual(subagents.map(({ id }) => id).sort());
  for (const { journal } of subagents) expect(journal.of('prompt')).toHaveLength(3);
});
