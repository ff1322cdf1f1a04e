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
    connection.close();
    expect(JSON.parse(answer)).toMatchObject({ id: 7, error: { code: -32601 } });
  },
);
