import { describe, expect, it } from 'vitest';
import type { Chat } from '../support/chat.js';
import { demoAgent, script } from '../support/demo-agent.js';
import { isRunning, kill } from '../support/processes.js';
import { sharedServices, startServices } from '../support/services.js';

async function completes(chat: Chat, reply: string) {
  await chat.send(script(reply));
  return chat.until({ status: 'idle', lastOutcome: 'completed' });
}

describe('a warm agent', () => {
  const reprise = sharedServices();

  it('takes the next turn with no new start', async () => {
    const chat = await reprise.chat();
    await completes(chat, 'One.');

    const { usage } = await completes(chat, 'Two.');

    expect(chat.journal.of('start')).toHaveLength(1);
    expect(chat.journal.of('load')).toEqual([]);
    expect(usage).toEqual({ tokens: 2000, costUsd: expect.closeTo(0.02) });
  });

  it('is replaced without fuss if it died while idle', async () => {
    const chat = await reprise.chat(script({ do: 'spawn', path: 'log' }, 'One.'));
    await chat.until('idle');
    const [agent, child] = chat.journal.pids();

    kill(Number(agent));
    await expect.poll(() => isRunning(Number(child))).toBe(false);

    expect(await chat.view()).toMatchObject({ status: 'idle' });
    await completes(chat, 'Two.');
    expect(chat.journal.of('load')).toHaveLength(1);
  });
});

describe('a cold start', () => {
  const reprise = sharedServices({
    config: {
      agentIdleSeconds: 0,
      agents: {
        refusing: demoAgent({ load: 'refuse' }),
        forgetful: demoAgent({ load: 'unsupported' }),
        // As Gemini CLI does when it has only a key.
        gemini: demoAgent({ load: 'signedOut' }),
      },
    },
  });

  async function twoColdTurns(chat: Chat) {
    await completes(chat, 'One.');
    await expect.poll(() => chat.journal.pids().map(isRunning)).toEqual([false]);
    return completes(chat, 'Two.');
  }

  it('loads the conversation, applies the settings again, and stores no history or cost twice', async () => {
    const chat = await reprise.chat(undefined, { model: 'demo-large', effort: 'high' });

    const { usage } = await twoColdTurns(chat);

    const { conversationId } = chat.journal.of('new')[0] ?? {};
    const prompt = { conversationId, model: 'demo-large', effort: 'high', context: [] };
    expect(chat.journal.of('prompt')).toMatchObject([prompt, prompt]);
    expect((await chat.transcript()).map(({ text }) => text)).toEqual([
      script('One.'),
      'One.',
      script('Two.'),
      'Two.',
    ]);
    expect(usage).toEqual({ tokens: 2000, costUsd: expect.closeTo(0.02) });
  });

  it.each(['refusing', 'forgetful', 'gemini'])(
    'gives a %s agent the history in a new conversation',
    async (agent) => {
      const chat = await reprise.chat(undefined, { agent });

      const { usage } = await twoColdTurns(chat);

      expect(chat.journal.of('new')).toHaveLength(2);
      expect(chat.journal.of('prompt')[1]).toMatchObject({
        context: [expect.stringContaining('Agent: One.')],
        text: script('Two.'),
      });
      expect(await chat.texts('notice')).toEqual([expect.stringContaining('conversation')]);
      expect(usage.costUsd).toBeCloseTo(0.02);
    },
  );
});

describe('an agent that does not answer', () => {
  const reprise = sharedServices({
    config: {
      startTimeoutSeconds: 8,
      agents: { mute: demoAgent({ initialize: 'hang' }), stuck: demoAgent({ load: 'hang' }) },
    },
  });

  it('fails to start at the time-out, and holds up nobody else', async () => {
    const mute = await reprise.chat('Hello', { agent: 'mute' });

    await completes(await reprise.chat(), 'Not held up.');

    expect(await mute.until('interrupted')).toMatchObject({ cause: 'start_failed' });
    expect(mute.journal.pids().map(isRunning)).toEqual([false]);
  });

  it('gets a new conversation if it never answers the load', async () => {
    const chat = await reprise.chat(script('One.', { do: 'crash' }), { agent: 'stuck' });
    await chat.until('interrupted');

    await completes(chat, 'Two.');

    expect(chat.journal.of('load')).toHaveLength(1);
    expect(chat.journal.of('prompt')[1]?.context).toEqual([expect.stringContaining('Agent: One.')]);
  });
});

describe('a host', () => {
  it('queues turns beyond its cap in order, and closes a warm agent to make room', async () => {
    const reprise = await startServices({ config: { maxRunningTurns: 1 } });
    const first = await reprise.chat(script({ do: 'wait', path: 'go' }, 'First.'));
    await first.reaches('wait');
    const second = await reprise.chat(script('Second.'));
    const third = await reprise.chat(script('Third.'));
    expect(await second.view()).toMatchObject({ status: 'queued', cause: 'capacity' });

    first.workspace.write('go');

    await third.until('idle');
    const order = reprise.journal.of('prompt').map(({ cwd }) => cwd);
    expect(order).toEqual([first, second, third].map(({ workspace }) => workspace.dir));
    expect(reprise.journal.pids().map(isRunning)).toEqual([false, false, true]);
  });
});
