import { connect } from 'node:net';
import { jetstreamManager } from '@nats-io/jetstream';
import { expect, it, onTestFinished } from 'vitest';
import { LIMITS, subjects } from '#events';
import { query } from '../support/database.js';
import { script } from '../support/demo-agent.js';
import { PIXEL } from '../support/images.js';
import { sharedReprise, startReprise } from '../support/lifecycle.js';
import { connectTo, publish, subjectOf } from '../support/publisher.js';
import { openSocket } from '../support/socket.js';

// The gateway needs its own process, to go on reading while the test floods it.
const reprise = sharedReprise();

const tokenFor = async (name: string, role: string, workspaceIds?: string[]) =>
  (await reprise.api.post('/tokens', { name, role, workspaceIds })).token;
const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

it('sheds idle connections before it runs out of file descriptors, and keeps the owner’s', async () => {
  const small = await startReprise({ fileDescriptors: 256 });
  const owner = await openSocket(small, { transport: 'upgrade' });
  await expect.poll(() => owner.socket.io.engine.transport.name).toBe('websocket');

  const idle = times(300, () =>
    connect(Number(new URL(small.url).port), '127.0.0.1')
      .on('error', () => {})
      .resume(),
  );
  onTestFinished(() => idle.forEach((socket) => socket.destroy()));

  await expect.poll(() => idle.filter(({ closed }) => closed).length).toBeGreaterThan(200);
  await (await small.chat(script('Still here.'))).until({ lastOutcome: 'completed' });
  expect(owner.socket.connected).toBe(true);
  expect(small.output).toContain('At the limit of 85 connections');
});

it('takes the owner’s Stop ahead of a publisher’s junk, samples that, and answers a request behind it', async () => {
  const chat = await reprise.chat(script({ do: 'hang' }));
  await chat.reaches('hang');
  const [nats, inside] = await Promise.all([reprise.nats.publisherUrl, reprise.nats.url].map(connectTo));
  onTestFinished(() => void Promise.all([nats.close(), inside.close()]));
  const { streams } = await jetstreamManager(inside);
  const waiting = async () => (await streams.info('REPRISE_REQUESTS')).state.messages;
  const junk = 30_000;

  // All of it is waiting before the Stop is.
  process.kill(reprise.pidOf('up'), 'SIGSTOP');
  try {
    for (let count = 0; count < junk; count++) nats.publish(subjectOf('ResumeAllRequested'), 'junk');
    await expect.poll(waiting).toBe(junk);
  } finally {
    process.kill(reprise.pidOf('up'), 'SIGCONT');
  }
  await chat.stop();

  expect(await waiting()).toBeGreaterThan(junk / 10);
  expect(await publish(reprise, 'ResumeAllRequested', { sessionIds: [] })).toMatchObject({ ok: true });
  const rejections = () => reprise.api.events({ type: 'RequestRejected' });
  const counted = async () =>
    (await rejections()).reduce(
      (sum, { data }) => sum + Number(/the last of (\d+)/.exec(JSON.stringify(data))?.[1] ?? 1),
      0,
    );
  await expect.poll(counted, { interval: 1000 }).toBe(junk);
  expect((await rejections()).length).toBeLessThan(LIMITS.unreadableMessages.burst + 50);
});

it('limits how often one token subscribes, and how many sockets it has, but not the owner', async () => {
  const token = await tokenFor('eager', 'viewer');
  const [viewer, owner] = [await openSocket(reprise, { token }), await openSocket(reprise)];
  const { position } = await reprise.api.get('/health');
  const refusal = new Promise((resolve) => viewer.socket.once('refused', resolve));

  for (let count = 0; count < 2 * LIMITS.subscriptions.burst; count++) viewer.subscribe(0);

  expect(await refusal).toMatchObject({ code: 'too_many_requests' });
  await Promise.all(times(LIMITS.sockets.token - 1, () => openSocket(reprise, { token })));
  await expect(openSocket(reprise, { token })).rejects.toThrow('too_many_requests');
  viewer.socket.close();
  await expect.poll(() => openSocket(reprise, { token })).toBeDefined();
  owner.subscribe(position - 1);
  await expect.poll(() => owner.events.length).toBeGreaterThan(0);
});

it('closes the sockets of a token that does not read, and serves the others', async () => {
  const token = await tokenFor('deaf', 'viewer');
  const deaf = await Promise.all(times(40, () => openSocket(reprise, { token })));
  const other = await openSocket(reprise);
  const { position } = await reprise.api.get('/health');
  for (const each of deaf) each.subscribe(position, ['flooded']);
  other.subscribe(position, ['flooded']);
  await reprise.workspace();
  await expect.poll(() => [other, ...deaf].every(({ events }) => events.length > 0)).toBe(true);
  const wires = deaf.map(({ socket }) => Reflect.get(socket.io.engine.transport, 'ws'));
  for (const wire of wires) wire.pause();

  // Each socket alone stays within its limit.
  const nats = await connectTo(reprise.nats.url);
  const delta = { workspaceId: 'w', sessionId: 'flooded', messageId: 'm', role: 'agent', offset: 0 };
  for (let count = 0; count < 40; count++)
    nats.publish(subjects.deltas, JSON.stringify({ ...delta, text: 'x'.repeat(500_000) }));
  await nats.drain();

  await expect.poll(() => other.deltas.length).toBe(40);
  for (const wire of wires) wire.resume();
  await expect.poll(() => deaf.filter(({ socket }) => socket.disconnected).length).toBeGreaterThan(25);
  expect(other.socket.connected).toBe(true);
});

it('refuses an app’s upload beyond a workspace’s quota, and still takes the owner’s', async () => {
  const { id, path } = await reprise.workspace();
  const app = reprise.api.as(await tokenFor('camera', 'app', [id]));
  const image = { body: PIXEL, headers: { 'content-type': 'image/png' } };
  // Each counts as 50 KB.
  const allButOne = LIMITS.uploadBytes.token / (50 * 1024) - 1;
  await query(
    reprise.postgres.url,
    `insert into uploads select n, '${id}', 'image/png', '' from generate_series(1, ${allButOne}) n`,
  );

  const answers = await Promise.all(times(8, () => app.call('POST', `${path}/uploads`, image)));

  expect(answers.filter(({ status }) => status === 201)).toHaveLength(1);
  expect(answers.find(({ status }) => status === 413)?.body.detail).toContain('500 MB');
  expect(await reprise.api.call('POST', `${path}/uploads`, image)).toMatchObject({ status: 201 });
});

it('throttles and logs wrong tokens, and never a right one', async () => {
  const viewer = reprise.api.as(await tokenFor('wall', 'viewer'));
  const guess = (index: number) => reprise.api.as(`guess-${index}`).call('GET', '/overview');

  const answers: Awaited<ReturnType<typeof guess>>[] = [];
  for (let round = 0; round < 20; round++) answers.push(...(await Promise.all(times(50, guess))));

  expect(answers[0].status).toBe(401);
  expect(answers.find(({ status }) => status === 429)).toMatchObject({
    headers: { 'retry-after': '1' },
    body: { code: 'too_many_requests' },
  });
  expect(await viewer.call('GET', '/overview')).toMatchObject({ status: 200 });
  expect(reprise.output).toContain('Wrong tokens or sign-in links refused: 1, the last from 127.0.0.1');
});
