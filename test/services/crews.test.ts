import { expect, it } from 'vitest';
import { crew, delegate } from '../support/crews.js';
import { isRunning } from '../support/processes.js';
import { reportersTo, reportsHeard } from '../support/reviews.js';
import { sharedServices } from '../support/services.js';
import { until } from '../support/until.js';

const reprise = sharedServices({ config: { maxRunningTurns: 3 } });
const hang = { do: 'hang' } as const;

it('stops running and queued sub-agents with their root, which hears nothing of it', async () => {
  const { root, subagents } = await crew(
    reprise,
    ['One', 'Two', 'Three'],
    [delegate('Deeper'), hang],
    [hang],
  );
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
