import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect, it } from 'vitest';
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

it('hands over the last words of an agent to which it can no longer write, though its pipe stays open', async () => {
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
  const heard = [];
  const connection = new AgentConnection(
    { process: { stdin, stdout, stderr } },
    { async hasRoom() {}, onNotification() {}, onUpdate: ({ content }) => heard.push(content.text) },
  );

  stdin.destroy();
  await connection.agent.notify('session/cancel', { sessionId: 's' }).catch(() => undefined);
  const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'Farewell.' } };
  stdout.write(
    `${JSON.stringify({ jsonrpc: '2.0', method: 'session/update', params: { sessionId: 's', update } })}\n`,
  );

  await connection.drain();
  expect(heard).toEqual(['Farewell.']);
});
