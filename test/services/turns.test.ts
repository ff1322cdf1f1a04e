import { describe, expect, it } from 'vitest';
import { demoAgent, script } from '../support/demo-agent.js';
import { isRunning } from '../support/processes.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({
  config: {
    agents: {
      other: demoAgent(),
      limited: demoAgent(),
      bare: demoAgent({ options: false }),
      broken: demoAgent({ exitUnless: 'mended' }),
    },
  },
});

const prompts = ({ journal }) => journal.of('prompt').map(({ text }) => text);

describe('a turn', () => {
  it('plays the demo show for an ordinary prompt: a thought, a reply, a read and an approved edit', async () => {
    const workspace = await reprise.workspace({ path: reprise.repository() });
    const chat = await workspace.chat('Tidy the docs');

    const approval = await chat.answer('allow');
    const session = await chat.until('idle');

    expect(approval?.diffs).toMatchObject([{ oldText: null, newText: '- Tidy the docs\n' }]);
    expect(workspace.read('DEMO_NOTES.md')).toBe('- Tidy the docs\n');
    expect(session).toMatchObject({ title: 'Tidy the docs', lastOutcome: 'completed', resumable: false });
    const transcript = await chat.transcript();
    expect(transcript.map(({ role }) => role)).toEqual([
      'user',
      'thought',
      'agent',
      'tool',
      'agent',
      'tool',
      'agent',
    ]);
    expect(transcript[3]?.tool).toMatchObject({ kind: 'read', status: 'completed', output: '# Sample\n' });
  });

  it('is interrupted when its agent dies, and keeps what was said', async () => {
    const chat = await reprise.chat(script('So far.', { do: 'spawn', path: 'log' }, { do: 'crash' }));

    const session = await chat.until('interrupted');

    expect(session).toMatchObject({ cause: 'agent_exited', lastOutcome: 'interrupted', resumable: true });
    expect(await chat.texts('agent')).toEqual(['So far.']);
    expect(chat.journal.pids().map(isRunning)).toEqual([false, false]);
  });

  it.each([
    ['auth', { code: -32000, message: 'Authentication required' }],
    ['quota', { code: 429, message: 'You have exhausted your daily quota on this model.' }],
    ['transient', { message: 'API Error: 529 Overloaded', data: { errorKind: 'server_error' } }],
    ['error', { message: 'cannot parse line 429 of settings.json' }],
  ])('fails as %s, with the agent’s words', async (cause, error) => {
    const chat = await reprise.chat(script({ do: 'fail', ...error }), {
      agent: cause === 'quota' ? 'limited' : 'other',
    });

    expect(await chat.until('interrupted')).toMatchObject({
      lastOutcome: 'failed',
      cause,
      detail: expect.stringContaining(error.message),
    });
  });

  it('fails as empty when the agent does nothing, unless the prompt was a slash command', async () => {
    const chat = await reprise.chat(script());
    expect(await chat.until('interrupted')).toMatchObject({ cause: 'empty' });

    await chat.send(`/compact\n${script()}`);

    await chat.until({ status: 'idle', lastOutcome: 'completed' });
  });

  it('fails to start with what the agent printed', async () => {
    const chat = await reprise.chat('Hello', { agent: 'broken' });

    expect(await chat.until('interrupted')).toMatchObject({
      cause: 'start_failed',
      detail: expect.stringContaining('not to start without mended'),
    });
  });

  it('keeps its late output out of the next turn', async () => {
    const chat = await reprise.chat(script('First.', { do: 'late', text: 'Too late.', waitFor: 'go' }));
    await chat.until('idle');
    chat.workspace.write('go');
    await expect.poll(() => chat.journal.of('late')).toHaveLength(1);

    const { messageId } = await chat.send(script('Second.'));
    await chat.until('idle');

    const replies = (await chat.transcript()).filter(
      ({ role, turnId }) => role === 'agent' && turnId === messageId,
    );
    expect(replies.map(({ text }) => text)).toEqual(['Second.']);
  });
});

describe('the queue', () => {
  it('runs messages in order, as they stand after edits and removals', async () => {
    const first = script({ do: 'wait', path: 'go' }, 'one');
    const chat = await reprise.chat(first);
    await chat.reaches('wait');
    const edited = await chat.send(script('typo'));
    const removed = await chat.send(script('never'));
    await chat.send(script('three'));

    await reprise.api.patch(`${chat.path}/messages/${edited.messageId}`, { text: script('two') });
    await reprise.api.delete(`${chat.path}/messages/${removed.messageId}`);
    chat.workspace.write('go');

    await chat.until('idle');
    expect(prompts(chat)).toEqual([first, script('two'), script('three')]);
    expect(await reprise.api.call('DELETE', `${chat.path}/messages/${edited.messageId}`)).toMatchObject({
      status: 409,
      body: { code: 'message_started' },
    });
  });

  it('is held after a cut turn, until the owner sends another message', async () => {
    const chat = await reprise.chat(script({ do: 'wait', path: 'go' }, { do: 'crash' }));
    await chat.send(script('held'));
    chat.workspace.write('go');
    expect(await chat.until('interrupted')).toMatchObject({
      queueHeld: true,
      queue: [{ text: script('held') }],
    });

    await chat.send(script('new'));

    await chat.until('idle');
    expect(await chat.texts('agent')).toEqual(['held', 'new']);
  });
});

describe('settings', () => {
  it('come from the workspace, and a change reaches the warm agent', async () => {
    const chat = await reprise.chat(script('a'), { model: 'demo-large', effort: 'high' });
    await chat.until('idle');

    await reprise.api.patch(chat.path, { settings: { effort: 'low' } });
    await chat.send(script('b'));
    await chat.until('idle');

    expect(chat.journal.of('prompt')).toMatchObject([
      { model: 'demo-large', effort: 'high' },
      { model: 'demo-large', effort: 'low' },
    ]);
  });

  it('go back to the agent’s own choice when cleared', async () => {
    const chat = await reprise.chat(script('a'), { model: 'demo-large' });
    await chat.until('idle');

    await reprise.api.patch(chat.path, { settings: { model: null } });
    await chat.send(script('b'));
    await chat.until('idle');

    expect(chat.journal.of('prompt').map(({ model }) => model)).toEqual(['demo-large', 'demo-small']);
  });

  it('never give one agent’s conversation to another', async () => {
    const chat = await reprise.chat(script('From the first agent.'));
    await chat.until('idle');

    await reprise.api.patch(chat.path, { settings: { agent: 'other' } });
    await chat.send(script('From the second.'));
    await chat.until('idle');

    expect(chat.journal.of('load')).toEqual([]);
    expect(chat.journal.of('new')).toHaveLength(2);
    expect(chat.journal.of('prompt')[1]?.context.join()).toContain('From the first agent.');
  });

  it('may be absent from an agent', async () => {
    const chat = await reprise.chat(script('Plain.'), { agent: 'bare' });

    expect(await chat.until('idle')).toMatchObject({ lastOutcome: 'completed' });
  });

  it('are listed for an agent once it has offered them', async () => {
    await (await reprise.chat(script('a'))).until('idle');

    const { items } = await reprise.api.get('/agents');

    expect(items.find(({ id }) => id === 'demo')).toMatchObject({
      scripted: true,
      models: [{ id: 'demo-small' }, { id: 'demo-large' }],
      efforts: [{ id: 'low' }, { id: 'medium' }, { id: 'high' }],
    });
  });
});
