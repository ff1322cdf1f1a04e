import { expect, it } from 'vitest';
import { Clock } from '../support/clock.js';
import { query } from '../support/database.js';
import { claim, demoAgent, mcp } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { until } from '../support/until.js';

const DAY = 86_400_000;
const MESSAGE = "You've hit your usage limit. Try again in 5 days.";
const limit = { do: 'fail', message: MESSAGE } as const;
const finishing = { work: [[claim()]], finalization: [[claim()]] };

const clock = new Clock();
const reprise = sharedReprise({
  ...clock.options,
  config: { agents: { scarce: demoAgent() } },
});
const agent = async (id: string) => (await reprise.api.get('/agents')).items.find((each) => each.id === id);

it('starts nothing on an agent for five days, across a restart, and then one turn before the other twenty-nine', async () => {
  const waitThenWork = [{ do: 'wait', path: 'go' }, mcp('list_tasks'), { do: 'hang' }] as const;
  const settings = { agent: 'scarce' };
  const first = await reprise.loop({ work: [[limit], [...waitThenWork]] }, { settings });
  const loops = [
    first,
    ...(await Promise.all(
      Array.from({ length: 29 }, () => reprise.loop({ work: [[...waitThenWork]] }, { settings })),
    )),
  ];
  const prompts = () => loops.flatMap(({ journal }) => journal.of('prompt'));
  await first.startOn(['Work']);
  const { retryAt } = await first.until({ state: 'waiting', reason: 'quota' });
  await Promise.all(loops.slice(1).map((loop) => loop.startOn(['Work'])));
  const [ended] = await reprise.api.events({ type: 'TurnEnded' });
  expect(Math.abs(Date.parse(retryAt) - Date.parse(ended.time) - 5 * DAY - 30_000)).toBeLessThan(20_000);

  await reprise.crashAndRestart();
  clock.advance(4 * DAY);
  const another = await reprise.loop(finishing);
  await another.startOn(['Work']);
  await another.until('completed');
  for (const loop of loops) await loop.until({ state: 'waiting', reason: 'quota', retryAt });
  expect(await agent('scarce')).toMatchObject({ quotaUntil: retryAt });
  expect(loops.flatMap(({ journal }) => journal.of('start'))).toHaveLength(1);

  clock.advance(DAY + 60_000);
  await until(() => expect(prompts()).toHaveLength(2));
  const probe = loops.find(
    ({ journal }) => journal.of('prompt').length === (journal === first.journal ? 2 : 1),
  );
  const waiting = async () =>
    (await reprise.api.get('/sessions?limit=1000')).items.filter(
      ({ cause, status }) => status === 'queued' && cause === 'quota',
    );
  await expect.poll(waiting).toHaveLength(29);
  expect(prompts()).toHaveLength(2);

  probe?.workspace.write('go');
  await until(() => expect(prompts()).toHaveLength(31));
  expect(
    await query(reprise.postgres.url, 'select distinct iteration, stalls, setback from loops where enabled'),
  ).toEqual([{ iteration: 1, stalls: 0, setback: null }]);
  await Promise.all(loops.map((loop) => loop.api.delete(loop.path)));
}, 400_000);
