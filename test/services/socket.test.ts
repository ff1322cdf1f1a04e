import { expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { sharedServices } from '../support/services.js';
import { openSocket } from '../support/socket.js';

const reprise = sharedServices();

const positionsOf = (events: { position: number }[]) => events.map(({ position }) => position);

async function renameOften(path: string, times: number): Promise<void> {
  for (let count = 0; count < times; count++) await reprise.api.patch(path, { name: `Name ${count}` });
}

it('catches up and then follows, with no gap and no repeat, while events pour in', async () => {
  const workspace = await reprise.workspace();
  const { position: after } = await reprise.api.get('/health');
  await renameOften(workspace.path, 30);
  const { events, subscribe } = await openSocket(reprise);

  const writers = Promise.all([1, 2, 3].map(() => renameOften(workspace.path, 30)));
  subscribe(after);
  await writers;

  const log = await reprise.api.events({ after });
  await expect.poll(() => positionsOf(events).at(-1)).toBe(log.at(-1)?.position);
  expect(events).toEqual(log);
  expect(positionsOf(log)).toEqual(log.map((_, index) => after + 1 + index));
});

it('sends transcript events and live text only for the sessions that a client shows', async () => {
  const [shown, hidden] = [await reprise.chat(), await reprise.chat()];
  const { events, deltas, subscribe } = await openSocket(reprise);
  subscribe((await reprise.api.get('/health')).position - 1, [shown.id]);
  await expect.poll(() => events).not.toEqual([]);

  await hidden.send(script('Not for you.'));
  await shown.send(script({ do: 'say', text: 'Word by word it comes.', wordMs: 30 }));

  await expect.poll(() => events.filter(({ type }) => type === 'TurnEnded')).toHaveLength(2);
  const stored = events.flatMap((event) => (event.type === 'TextStreamed' ? [event.data.text] : []));
  expect(stored.join('')).toBe('Word by word it comes.');
  expect(deltas.reduce((text, delta) => text.slice(0, delta.offset) + delta.text, '')).toBe(
    'Word by word it comes.',
  );
  expect(new Set(deltas.map(({ messageId }) => messageId))).toEqual(
    new Set([(await shown.transcript())[1]?.id]),
  );
});

it('misses nothing across a restart of NATS', async () => {
  const workspace = await reprise.workspace();
  const { position: after } = await reprise.api.get('/health');
  const { events, subscribe } = await openSocket(reprise);
  subscribe(after);
  await renameOften(workspace.path, 3);

  await reprise.nats.restart();
  await reprise.healthy();
  await renameOften(workspace.path, 3);

  const log = await reprise.api.events({ after });
  await expect.poll(() => positionsOf(events)).toEqual(positionsOf(log));
});

it('names the fault in a subscription that it cannot read', async () => {
  const { socket, subscribe } = await openSocket(reprise);
  const refused = new Promise((resolve) => socket.once('refused', resolve));

  subscribe(-1);

  expect(await refused).toMatchObject({ code: 'invalid_request', detail: expect.stringContaining('after') });
});

it('tells a client that is ahead of the log to start afresh', async () => {
  const { socket, subscribe } = await openSocket(reprise);
  let resets = 0;
  socket.on('reset', () => resets++);

  subscribe(1_000_000);

  await expect.poll(() => resets).toBe(1);
});
