import { expect, it } from 'vitest';
import { Clock } from '../support/clock.js';
import { mcp, script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';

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
