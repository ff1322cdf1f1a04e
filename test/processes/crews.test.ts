import { expect, it } from 'vitest';
import { crew } from '../support/crews.js';
import { sharedReprise } from '../support/lifecycle.js';
import { hears, reportersTo } from '../support/reviews.js';
import { until } from '../support/until.js';

const reprise = sharedReprise({ config: { maxRunningTurns: 3 } });
const hang = { do: 'hang' } as const;

it('resumes as many sessions as it counts, with crews folded and unfolded', async () => {
  const { root, subagents } = await crew(reprise, ['One', 'Two'], [hang, hang, 'Done.'], [hang, hang]);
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
