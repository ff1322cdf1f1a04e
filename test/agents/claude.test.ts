import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Chat } from '../support/chat.js';
import { isRunning } from '../support/processes.js';
import { openSocket } from '../support/socket.js';
import { claude } from './support/claude.js';
import { USAGE } from './support/model-server.js';
import { startWithAgent } from './support/real-agent.js';

const TOKENS_PER_ANSWER = USAGE.input_tokens + USAGE.output_tokens;

// Claude refuses a long `sleep`.
const ENDLESS_COMMAND = claude.run('echo $$ > command.pid; tail -f /dev/null');

async function pidOfCommand({ workspace }: Chat): Promise<number> {
  await expect.poll(() => workspace.read('command.pid')).toMatch(/^\d+\n$/);
  return Number(workspace.read('command.pid'));
}

async function finishes(chat: Chat, text: string) {
  await chat.send(text);
  return chat.until({ status: 'idle', lastOutcome: 'completed' });
}

it('streams a reply', async () => {
  const { reprise, model } = await startWithAgent(claude);
  const reply = 'Hello from the **model**, in several pieces. Grüße!';
  model.on('Say hello', reply);
  const chat = await reprise.chat();
  const { subscribe, events, deltas } = await openSocket(reprise);
  subscribe(0, [chat.id]);
  await expect.poll(() => events).not.toEqual([]);

  await finishes(chat, 'Say hello');

  expect(await chat.texts('agent')).toEqual([reply]);
  await expect.poll(() => deltas.map(({ text }) => text).join('')).toBe(reply);
});

it('edits a file only after an approval', async () => {
  const { reprise, model } = await startWithAgent(claude);
  const workspace = await reprise.workspace({ path: reprise.repository() });
  const [allowed, denied] = [join(workspace.dir, 'allowed.txt'), join(workspace.dir, 'denied.txt')];
  model.on(
    'Write two files',
    claude.write(allowed, 'yes\n'),
    claude.write(denied, 'no\n'),
    'One is written.',
  );
  const chat = await workspace.chat('Write two files');

  const { approval } = await chat.until('waiting');
  expect(approval).toMatchObject({ kind: 'edit', diffs: [{ path: allowed, newText: 'yes\n' }] });
  expect(workspace.read('allowed.txt')).toBeUndefined();
  await chat.answer('allow');
  expect(await chat.answer('deny')).toMatchObject({ paths: [denied] });

  await chat.until({ status: 'idle', lastOutcome: 'completed' });
  expect(workspace.read('allowed.txt')).toBe('yes\n');
  expect(workspace.read('denied.txt')).toBeUndefined();
  expect(await chat.texts('agent')).toEqual(['One is written.']);
});

it('is resumed after kill -9 with its history, model and effort', async () => {
  const { reprise, model } = await startWithAgent(claude);
  model.on('was cut off', 'Picked it up.');
  model.on('Remember the word', 'I will remember marzipan.');
  model.on('Watch the build', ENDLESS_COMMAND);
  const chat = await reprise.chat(undefined, { model: 'sonnet', effort: 'low', permissionMode: 'auto' });
  await finishes(chat, 'Remember the word');
  await chat.send('Watch the build');
  const command = await pidOfCommand(chat);
  const before = reprise.descendants();
  expect(before).toContain(command);

  await reprise.crashAndRestart();

  expect(before.filter(isRunning)).toEqual([]);
  expect(await chat.view()).toMatchObject({ status: 'interrupted', cause: 'restart', resumable: true });
  expect(model.requestsWith('was cut off')).toEqual([]);

  await reprise.api.post('/sessions/resume-all');
  await chat.until({ status: 'idle', lastOutcome: 'completed' });

  const resumed = model.requestsWith('was cut off');
  expect(resumed).toHaveLength(1);
  expect(resumed[0]).toMatchObject({
    model: expect.stringContaining('sonnet'),
    output_config: { effort: 'low' },
  });
  // As the model's own earlier words: a new conversation would hold them only in a user's message.
  expect(resumed[0].messages).toContainEqual({
    role: 'assistant',
    content: [expect.objectContaining({ text: 'I will remember marzipan.' })],
  });
  expect(await chat.texts('agent')).toEqual(['I will remember marzipan.', 'Picked it up.']);
});

it('leaves no process after Stop', async () => {
  const { reprise, model } = await startWithAgent(claude);
  model.on('Watch the build', ENDLESS_COMMAND);
  const chat = await reprise.chat('Watch the build');
  expect(await chat.answer('allow')).toMatchObject({
    kind: 'execute',
    input: expect.stringContaining('tail -f'),
  });
  const command = await pidOfCommand(chat);

  await chat.stop();

  await chat.until({ status: 'idle', lastOutcome: 'stopped' });
  expect(isRunning(command)).toBe(false);
  expect(reprise.descendants()).toEqual([]);
});

// Claude's running total survives a clean exit. After a kill it falls back to that of the last clean exit.
it('counts each turn’s cost once, across clean and unclean restarts', async () => {
  const { reprise, model } = await startWithAgent(claude);
  model.on('Next', 'Done.');
  const chat = await reprise.chat();
  const { usage: first } = await finishes(chat, 'Next');
  expect(first.costUsd).toBeGreaterThan(0);

  await reprise.signal('SIGINT');
  await reprise.start();
  const { usage: second } = await finishes(chat, 'Next');
  await reprise.kill();
  await reprise.sandbox.killProcesses();
  await reprise.start();
  const { usage: third } = await finishes(chat, 'Next');

  expect([first, second, third].map(({ tokens }) => tokens / TOKENS_PER_ANSWER)).toEqual([1, 2, 3]);
  expect([second.costUsd / first.costUsd, third.costUsd / first.costUsd]).toEqual([
    expect.closeTo(2),
    expect.closeTo(3),
  ]);
});
