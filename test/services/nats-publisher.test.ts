import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import type { NatsConnection } from '@nats-io/transport-node';
import { describe, expect, it, onTestFinished } from 'vitest';
import { isRequestType, requestSchemas, subjects, type StoredEvent } from '#events';
import { script } from '../support/demo-agent.js';
import { connectTo, receiptOf, subjectOf } from '../support/publisher.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices();

const RESUME_ALL = subjectOf('ResumeAllRequested');
const RESUME_NOTHING = { type: 'ResumeAllRequested', data: { sessionIds: [] } };

async function connection(url = reprise.nats.publisherUrl): Promise<NatsConnection> {
  const nats = await connectTo(url);
  onTestFinished(() => nats.close());
  return nats;
}

const ask = (nats: NatsConnection, fields: object = {}, subject = RESUME_ALL) =>
  receiptOf(nats, { ...RESUME_NOTHING, ...fields }, (event) => nats.publish(subject, JSON.stringify(event)));

const logPosition = async (): Promise<number> => (await reprise.api.get('/health')).position;

/** What reaches Reprise's own side of the broker on these subjects. */
async function overhear(wanted: string[]) {
  const inside = await connection(reprise.nats.url);
  const heard: string[] = [];
  for (const subject of wanted) inside.subscribe(subject, { callback: () => void heard.push(subject) });
  await inside.flush();
  return () => inside.flush().then(() => heard);
}

describe('a message that holds no valid request', () => {
  it('is rejected with its cause, and the next request is served without a redelivery', async () => {
    const nats = await connection();
    const after = await logPosition();
    const envelope = '"specversion": "1.0", "id": "deep", "source": "ci", "type": "ResumeAllRequested"';

    nats.publish(RESUME_ALL, '{"specversion": ');
    nats.publish(RESUME_ALL, new Uint8Array([0, 255, 254]));
    nats.publish(RESUME_ALL);
    nats.publish(RESUME_ALL, JSON.stringify({ specversion: '1.0', type: 'ResumeAllRequested' }));
    nats.publish(RESUME_ALL, `{${envelope}, "data": ${'['.repeat(100_000)}${']'.repeat(100_000)}}`);
    const receipts = await Promise.all([
      ask(nats, { data: { sessionIds: 'all' } }),
      ask(nats, { type: 'CoffeeRequested' }),
      ask(nats, { type: 'TurnEnded' }),
      ask(nats, { type: 'MessageSendRequested' }),
      ask(nats, { data: { padding: 'x'.repeat(600_000) } }),
      ask(nats),
    ]);

    const rejections = await reprise.api.events({ type: 'RequestRejected', after });
    const causes = [
      ['invalid_request', /JSON/],
      ['invalid_request', /JSON/],
      ['invalid_request', /JSON/],
      ['invalid_request', /\bid: /],
      ['invalid_request', /JSON/],
      ['invalid_request', /sessionIds: /],
      ['unknown_type', /CoffeeRequested/],
      ['unknown_type', /TurnEnded/],
      ['wrong_subject', /belongs on reprise.requests.session.MessageSendRequested/],
      ['too_large', /./],
    ] as const;
    expect(rejections).toMatchObject(
      causes.map(([code, detail]) => ({ data: { code, detail: expect.stringMatching(detail) } })),
    );
    expect(receipts).toMatchObject([...causes.slice(5).map(([code]) => ({ ok: false, code })), { ok: true }]);
    for (const receipt of receipts) expect(await reprise.api.get(`/requests/${receipt.id}`)).toEqual(receipt);
    expect(reprise.output).not.toMatch(/delivered again/);
  });

  it('is refused if it reuses an id for other content', async () => {
    const nats = await connection();
    await ask(nats, { id: 'reused' });

    expect(await ask(nats, { id: 'reused', data: {} })).toMatchObject({ code: 'idempotency_conflict' });
  });
});

describe('the publisher user', () => {
  it('can publish on no subject but those of the three requests', async () => {
    const nats = await connection();
    const allowed = ['ResumeAllRequested', 'PlanActionRequested', 'TaskMarkedDone'];
    const types = Object.keys(requestSchemas).filter(isRequestType);
    const forbidden = [
      ...types.filter((type) => !allowed.includes(type)).map(subjectOf),
      ...types.map((type) => `${subjectOf(type)}.gateway`),
      subjects.event('fleet', 'LoopCompleted'),
      subjects.deltas,
      subjects.hostQuery('local', 'folder'),
      `${subjects.inboxPrefix}.receipt`,
      '_INBOX.receipt',
      '$JS.API.STREAM.PURGE.REPRISE_REQUESTS',
      '$JS.API.CONSUMER.CREATE.REPRISE_EVENTS',
    ];
    const after = await logPosition();

    for (const subject of forbidden) {
      await expect(nats.request(subject, '{}', { timeout: 60_000 })).rejects.toThrow(
        `Permissions Violation for Publish to "${subject}"`,
      );
    }
    expect(await reprise.api.events({ after })).toEqual([]);
  });

  it('cannot choose its actor, or pass for the gateway', async () => {
    const chat = await reprise.chat(script({ do: 'crash' }, 'Back.'));
    await chat.until('interrupted');
    const after = await logPosition();
    const nats = await connection();

    await ask(nats, { actor: 'owner', source: 'gateway', type: 'CoffeeRequested' });
    await ask(nats, { actor: 'owner', source: 'gateway', data: { sessionIds: [chat.id] } });
    await chat.until('idle');

    const events = await reprise.api.events({ after });
    expect(events.slice(0, 3)).toMatchObject(
      ['RequestRejected', 'ResumeAllRequested', 'ResumeAllStarted'].map((type) => ({
        type,
        actor: 'unverified:gateway',
      })),
    );
    expect(events.map(({ actor }) => actor)).not.toContain('owner');
  });

  it('cannot steer a receipt or an acknowledgement to a subject of Reprise’s', async () => {
    const nats = await connection();
    const { streams } = await jetstreamManager(await connection(reprise.nats.url));
    const firstStored = async () => (await streams.info('REPRISE_EVENTS')).state.first_seq;
    await expect.poll(firstStored).toBe(1);
    const targets = [
      subjects.event('fleet', 'Forged'),
      `${RESUME_ALL}.gateway`,
      subjectOf('StopRequested'),
      subjects.deltas,
      `${subjects.inboxPrefix}.receipt`,
      '$JS.API.STREAM.PURGE.REPRISE_EVENTS',
    ];
    const heard = await overhear(targets);
    const after = await logPosition();

    for (const [index, target] of targets.entries()) {
      const event = { ...RESUME_NOTHING, specversion: '1.0', id: `steered-${index}`, source: 'ci' };
      nats.publish(RESUME_ALL, JSON.stringify({ ...event, replyto: target }), { reply: target });
    }
    // Its acknowledgement and its receipt come after those of the messages above.
    await receiptOf(nats, RESUME_NOTHING, (event) =>
      jetstream(nats).publish(RESUME_ALL, JSON.stringify(event)),
    );

    expect(await reprise.api.get(`/requests/steered-${targets.length - 1}`)).toMatchObject({ ok: true });
    expect(await heard()).toEqual([]);
    expect(await firstStored()).toBe(1);
    expect(await reprise.api.events({ type: 'RequestRejected', after })).toEqual([]);
  });

  it('hears a workspace’s events in order, as they are in the log', async () => {
    const nats = await connection();
    const heard: { subject: string; event: StoredEvent }[] = [];
    nats.subscribe(subjects.allEvents, {
      callback: (_, message) => void heard.push({ subject: message.subject, event: message.json() }),
    });
    await nats.flush();

    const chat = await reprise.chat(script('Hello.'));
    await chat.until('idle');

    const { id } = chat.workspace;
    const log = await reprise.api.events({ workspaceId: id });
    await expect
      .poll(() => heard.filter(({ event }) => event.subject === id))
      .toEqual(log.map((event) => ({ subject: `reprise.events.${id}.${event.type}`, event })));
  });
});
