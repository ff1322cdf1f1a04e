import { expect, it } from 'vitest';
import { Clock } from '../support/clock.js';
import { mcp, script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { callTool, waitingAgent } from '../support/mcp.js';

const clock = new Clock();
const reprise = sharedReprise({ ...clock.options, config: { autoResume: true, retryDelaysSeconds: [0] } });

it('fires a wake-up and a cron that came due in an hour’s downtime once each, and resumes a cut chat by itself', async () => {
  // Just after a quarter past, so that the cron is next due well after the test.
  clock.advance(900_000 - (clock.now % 900_000) + 1000);
  const chat = await reprise.chat(
    script(
      mcp('schedule_wakeup', { delay_seconds: 600, prompt: script('Awake.') }),
      mcp('cron_create', { expression: '*/15 * * * *', prompt: script('Tick.'), time_zone: 'Europe/Paris' }),
    ),
  );
  const cut = await reprise.chat(script({ do: 'hang' }, 'Finished.'));
  await Promise.all([chat.until({ lastOutcome: 'completed' }), cut.reaches('hang')]);
  const schedules = async () => (await reprise.api.get(`${chat.workspace.path}/schedules`)).items;
  expect(await schedules()).toMatchObject([{ kind: 'wakeup', setBySessionId: chat.id }, { kind: 'cron' }]);

  await reprise.kill();
  clock.advance(3_600_000);
  await reprise.start();

  await expect
    .poll(schedules)
    .toMatchObject([{ kind: 'cron', dueAt: expect.any(String), lastFiredAt: expect.any(String) }]);
  await chat.until('idle');
  expect(await chat.texts('agent')).toEqual(['Awake.', 'Tick.']);
  expect(Date.parse((await schedules())[0].dueAt)).toBeGreaterThan(clock.now);
  await cut.until({ lastOutcome: 'completed' });
  for (const [{ id }, step] of [
    [chat, 'ScheduleFired'],
    [cut, 'SessionAutoResumed'],
  ] as const) {
    const { actor, causes } = await reprise.api.get(`/trace/${id}`);
    expect([actor, causes[0].type]).toEqual(['owner', step]);
  }
});

it('gives up on a session that keeps failing after five tries, and says so', async () => {
  const overloaded = { do: 'fail', code: 503, message: 'Overloaded' } as const;
  const chat = await reprise.chat(script(...Array(7).fill(overloaded)));

  await expect.poll(() => chat.texts('notice')).toContainEqual(expect.stringContaining('has given up'));

  expect(chat.journal.of('prompt')).toHaveLength(6);
  expect(await chat.view()).toMatchObject({ status: 'interrupted', resumable: true });
});

it('lets an agent list and delete its own workspace’s schedules, and no other’s', async () => {
  const [own, other] = await Promise.all([reprise.workspace(), reprise.workspace()]);
  const yearly = { expression: '0 0 1 1 *', prompt: 'Look' };
  const [mine, theirs] = await Promise.all(
    [own, other].map(({ path }) => reprise.api.post(`${path}/crons`, yearly)),
  );
  await reprise.api.post(`${own.path}/wakeup`, { delaySeconds: 3600, prompt: 'Wake' });
  const agent = await waitingAgent(own);

  expect((await callTool(agent, 'cron_list')).answer).toMatchObject({
    crons: [{ id: mine.id, ...yearly }],
    wakeup: { prompt: 'Wake' },
  });
  expect(await callTool(agent, 'cron_delete', { id: theirs.id })).toMatchObject({
    code: 'schedule_not_found',
  });
  expect((await callTool(agent, 'schedule_wakeup', { delay_seconds: 59, prompt: 'Soon' })).text).toContain(
    'delay_seconds',
  );
  await callTool(agent, 'cron_delete', { id: mine.id });
  await callTool(agent, 'cancel_wakeup');
  expect((await callTool(agent, 'cron_list')).answer).toEqual({ crons: [], wakeup: null });
});
