import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect, it, onTestFinished, vi } from 'vitest';
import { AgentConnection } from './agent-connection.js';

it.each(['fs/read_text_file', '_vendor/ask'])(
  'refuses %s, for whose answer an agent would wait for ever',
  async (method) => {
    const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
    const connection = new AgentConnection({ process: { stdin, stdout, stderr } }, { async hasRoom() {} });

    const params = { sessionId: 's', path: '/notes.txt' };
    stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id: 7, method, params })}\n`);

    const [answer] = await once(stdin, 'data');
    stdout.end();
    await connection.closed;
    expect(JSON.parse(answer)).toMatchObject({ id: 7, error: { code: -32601 } });
  },
);

function saying(text) {
  const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } };
  return `${JSON.stringify({ jsonrpc: '2.0', method: 'session/update', params: { sessionId: 's', update } })}\n`;
}

function listenTo(stdout, hasRoom = async () => {}) {
  const [stdin, stderr] = [new PassThrough(), new PassThrough()];
  const heard = [];
  const connection = new AgentConnection(
    { process: { stdin, stdout, stderr } },
    { hasRoom, onNotification() {}, onUpdate: ({ content }) => heard.push(content.text) },
  );
  return { connection, stdin, heard };
}

it('hands over the last words of an agent to which it can no longer write, though its pipe stays open', async () => {
  const stdout = new PassThrough();
  const { connection, stdin, heard } = listenTo(stdout);

  stdin.destroy();
  await connection.agent.notify('session/cancel', { sessionId: 's' }).catch(() => undefined);
  stdout.write(saying('Farewell.'));

  await connection.drain();
  expect(heard).toEqual(['Farewell.']);
});

it('hands over the last words of an agent that died while its output could not be stored', async () => {
  const stdout = new PassThrough();
  const { connection, heard } = listenTo(stdout, () => new Promise(() => {}));
  stdout.write(saying('Held up.'));
  await vi.waitUntil(() => stdout.readableLength === 0);
  stdout.end(saying('Farewell.'));

  await connection.drain();
  expect(heard).toEqual(['Held up.', 'Farewell.']);
});

it('reads a flood no faster than it hands it over', async () => {
  const line = saying('x');
  const flood = spawn('yes', [line.trim()]);
  onTestFinished(() => void flood.kill());
  const { connection, heard } = listenTo(flood.stdout);
  await vi.waitUntil(() => heard.length > 20_000, { timeout: 100_000 });

  const unhandledBytes = flood.stdout.bytesRead - heard.length * line.length;
  flood.kill();
  await connection.drain();
  expect(unhandledBytes).toBeLessThan(300_000);
});
