import { expect, it } from 'vitest';
import { demoAgent, script } from '../support/demo-agent.js';
import { isRunning } from '../support/processes.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({
  config: { agents: { mute: demoAgent({ initialize: 'hang', ignore: ['sigterm', 'stdin'] }) } },
});

const STOPPED = { status: 'idle', lastOutcome: 'stopped', resumable: false } as const;

it('cancels a willing agent, and holds the queue', async () => {
  const chat = await reprise.chat(script('Working.', { do: 'hang' }));
  await chat.reaches('hang');
  await chat.send(script('Held.'));

  await chat.stop();

  expect(await chat.until(STOPPED)).toMatchObject({ queueHeld: true });
  expect(chat.journal.of('cancel')).toHaveLength(1);
  expect(chat.journal.pids().map(isRunning)).toEqual([false]);
  expect(await chat.texts('agent')).toEqual(['Working.']);
});

it('ends an agent that ignores cancel and SIGTERM, and its child in another process group', async () => {
  const chat = await reprise.chat(script({ do: 'ignore' }, { do: 'spawn', path: 'log' }, { do: 'hang' }));
  await chat.reaches('hang');
  expect(chat.journal.pids().map(isRunning)).toEqual([true, true]);

  await chat.stop();

  await chat.until(STOPPED);
  expect(chat.journal.pids().map(isRunning)).toEqual([false, false]);
});

it('ends an agent that never answers initialize', async () => {
  const chat = await reprise.chat('Hello', { agent: 'mute' });
  await expect.poll(() => chat.journal.pids().map(isRunning)).toEqual([true]);

  await chat.stop();

  await chat.until(STOPPED);
  expect(chat.journal.pids().map(isRunning)).toEqual([false]);
  expect(chat.journal.of('prompt')).toEqual([]);
});

it('withdraws an open approval, and nothing is edited', async () => {
  const chat = await reprise.chat(script({ do: 'edit', path: 'a.txt', append: 'x' }));
  const { approval } = await chat.until('waiting');

  await chat.stop();

  expect(await chat.until(STOPPED)).toMatchObject({ approval: null });
  const late = await reprise.api.call('POST', `${chat.path}/approvals/${approval?.id}`, {
    body: { decision: 'allow' },
  });
  expect(late).toMatchObject({ status: 409, body: { code: 'approval_settled' } });
  expect(chat.workspace.read('a.txt')).toBeUndefined();
});

it('ends a queued turn without starting an agent', async () => {
  const writer = await reprise.chat(script({ do: 'wait', path: 'go' }, 'Done.'));
  await writer.reaches('wait');
  const queued = await writer.workspace.chat(script('Never.'));

  await queued.stop();
  writer.workspace.write('go');

  await writer.until('idle');
  expect(await queued.view()).toMatchObject(STOPPED);
  expect(writer.journal.of('start')).toHaveLength(1);
});

it('spares the next turn when it names one that is over', async () => {
  const chat = await reprise.chat();
  const { messageId: turnId } = await chat.send(script('First.'));
  await chat.send(script({ do: 'wait', path: 'go' }, 'Second.'));
  await chat.reaches('wait');

  await reprise.api.post(`${chat.path}/stop`, { turnId });
  chat.workspace.write('go');

  expect(await chat.until('idle')).toMatchObject({ lastOutcome: 'completed' });
});
