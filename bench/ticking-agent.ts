// From its prompt until it is cancelled, says the time at the interval in its argument. Two hundred
// of these share the cores with Reprise, so it writes ACP by hand and loads no library.
import { writeSync } from 'node:fs';
import { createInterface } from 'node:readline';

const intervalMs = Number(process.argv[2]);
const sessionId = 'ticking';

const send = (message: object) => writeSync(1, `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);

function tick(): void {
  // This clock is the machine's, so another process can compare with it.
  const content = { type: 'text', text: `${process.hrtime.bigint()} ` };
  const update = { sessionUpdate: 'agent_message_chunk', content };
  send({ method: 'session/update', params: { sessionId, update } });
}

let endTurn = () => {};

for await (const line of createInterface(process.stdin)) {
  const { id, method } = JSON.parse(line) as { id?: number; method: string };
  if (method === 'initialize') send({ id, result: { protocolVersion: 1 } });
  if (method === 'session/new') send({ id, result: { sessionId } });
  if (method === 'session/cancel') endTurn();
  if (method === 'session/prompt') {
    const ticker = setInterval(tick, intervalMs).unref();
    endTurn = () => {
      clearInterval(ticker);
      send({ id, result: { stopReason: 'cancelled' } });
    };
  }
}
