import { expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { callTool, waitingAgent } from '../support/mcp.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({ config: { autoResume: true, retryDelaysSeconds: [0] } });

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
