import { expect, it } from 'vitest';
import { subjects } from '#events';
import { sharedReprise } from '../support/lifecycle.js';
import { connectTo } from '../support/publisher.js';
import { openSocket } from '../support/socket.js';

// The gateway needs its own process, to go on reading while the test floods it.
const reprise = sharedReprise();

it('stops sending to a client that does not read, resets it, and serves the others', async () => {
  const [slow, other] = [await openSocket(reprise), await openSocket(reprise)];
  const { position } = await reprise.api.get('/health');
  slow.subscribe(position - 1, ['flooded']);
  other.subscribe(position - 1, ['calm']);
  await expect.poll(() => slow.events.length * other.events.length).toBeGreaterThan(0);
  const reset = new Promise<void>((resolve) => slow.socket.once('reset', resolve));
  const wire = Reflect.get(slow.socket.io.engine.transport, 'ws');
  wire.pause();

  const nats = await connectTo(reprise.nats.url);
  const stream = (sessionId: string, text: string) => {
    const delta = { workspaceId: 'w', sessionId, messageId: 'm', role: 'agent', offset: 0, text };
    nats.publish(subjects.deltas, JSON.stringify(delta));
  };
  for (let count = 0; count < 100; count++) stream('flooded', 'x'.repeat(500_000));
  stream('calm', 'Still here.');
  await nats.drain();

  await expect.poll(() => other.deltas).toMatchObject([{ text: 'Still here.' }]);
  wire.resume();
  await reset;
  expect(slow.deltas.length).toBeLessThan(100);
});
