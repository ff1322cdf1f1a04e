import { expect, it } from 'vitest';
import type { StoredEvent } from '#events';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { openSocket } from '../support/socket.js';
import { EVENTS, openStreams, REQUESTS } from '../support/streams.js';
import { until } from '../support/until.js';

const reprise = sharedReprise();

type Streams = Awaited<ReturnType<typeof openStreams>>['streams'];

const LOSSES: Record<string, (streams: Streams) => Promise<unknown>> = {
  'its store is deleted': () => reprise.nats.restartEmpty(),
  'both streams are deleted': (streams) => Promise.all([streams.delete(REQUESTS), streams.delete(EVENTS)]),
  'only the events stream is deleted': (streams) => streams.delete(EVENTS),
};

it.for(Object.keys(LOSSES))('carries on when %s, and refills JetStream on request', async (loss) => {
  const { streams, storedEvents } = await openStreams(reprise.nats.url);
  const chat = await reprise.chat(script({ do: 'wait', path: 'go' }, 'First.'));
  await chat.reaches('wait');
  const { position: after } = await reprise.api.get('/overview');
  await expect.poll(async () => (await storedEvents()).at(-1)?.position).toBeGreaterThanOrEqual(after);
  const socket = await openSocket(reprise);
  socket.subscribe(after, [chat.id]);

  await LOSSES[loss](streams);
  chat.workspace.write('go');
  await chat.until('idle');
  await chat.send(script('Second.'));

  await expect.poll(() => chat.texts('agent')).toEqual(['First.', 'Second.']);
  await chat.until('idle');
  expect(chat.journal.of('prompt')).toHaveLength(2);
  const since = await reprise.api.events({ after });
  await expect.poll(() => socket.events.slice(0, since.length)).toEqual(since);
  await until(async () => expect(await storedEvents()).toContainEqual(since.at(-1)));
  expect((await storedEvents())[0].position).toBeGreaterThan(1);

  const log = await reprise.api.events();
  expect(await reprise.cli(['republish', '--after', '0'])).toMatchObject({ exitCode: 0 });

  // A subscriber takes each next position and passes over the rest, such as what the relay sent meanwhile.
  const followed: StoredEvent[] = [];
  for (const event of await storedEvents()) if (event.position === followed.length + 1) followed.push(event);
  expect(followed.slice(0, log.length)).toEqual(log);
});
