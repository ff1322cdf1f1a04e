import { randomUUID } from 'node:crypto';
import { connect, createInbox, type NatsConnection } from '@nats-io/transport-node';
import { expect, it, onTestFinished } from 'vitest';
import { subjects, type Receipt, type StoredEvent } from '#events';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';

const reprise = sharedReprise();

const RESUME_ALL = subjects.request('session', 'ResumeAllRequested');

async function outsidePublisher(): Promise<NatsConnection> {
  const { host, username, password } = new URL(reprise.nats.publisherUrl);
  const nats = await connect({ servers: host, user: username, pass: password });
  onTestFinished(() => nats.close());
  return nats;
}

function receiptOf(nats: NatsConnection, event: object): Promise<Receipt> {
  const replyto = createInbox();
  const request = { specversion: '1.0', id: randomUUID(), source: 'ci', type: 'ResumeAllRequested', replyto };
  return new Promise((resolve) => {
    nats.subscribe(replyto, { max: 1, callback: (_, message) => resolve(message.json()) });
    nats.publish(RESUME_ALL, JSON.stringify({ ...request, ...event }));
  });
}

it('resumes a session once for a request that is published twice, and does not trust its actor', async () => {
  const chat = await reprise.chat(script({ do: 'crash' }, 'Back.'));
  await chat.until('interrupted');
  const nats = await outsidePublisher();
  const request = { id: 'build-1', actor: 'owner', data: { sessionIds: [chat.id] } };

  const receipt = await receiptOf(nats, request);
  await chat.until('idle');

  expect(receipt).toMatchObject({ id: 'build-1', ok: true, result: { total: 1 } });
  expect(await receiptOf(nats, request)).toEqual(receipt);
  expect(chat.journal.of('prompt')).toHaveLength(2);
  expect(await reprise.api.events({ type: 'ResumeAllRequested' })).toMatchObject([
    { actor: 'unverified:ci' },
  ]);
});

it('records each unreadable message as rejected, with its cause, and goes on', async () => {
  const nats = await outsidePublisher();
  const { position: after } = await reprise.api.get('/health');

  nats.publish(RESUME_ALL, '{"specversion": ');
  nats.publish(RESUME_ALL, new Uint8Array([0, 255, 254]));
  nats.publish(RESUME_ALL, JSON.stringify({ specversion: '1.0', type: 'ResumeAllRequested' }));
  const badField = await receiptOf(nats, { data: { sessionIds: 'all' } });
  const good = await receiptOf(nats, { data: { sessionIds: [] } });

  expect(badField).toMatchObject({ ok: false, code: 'invalid_request' });
  expect(good).toMatchObject({ ok: true });
  const rejections = await reprise.api.events({ type: 'RequestRejected', after });
  expect(rejections).toMatchObject(
    [/JSON/, /JSON/, /\bid: /, /sessionIds: /].map((cause) => ({
      data: { detail: expect.stringMatching(cause) },
    })),
  );
});

it('refuses a request of another type on an allowed subject', async () => {
  const chat = await reprise.chat();
  const data = { sessionId: chat.id, text: 'Hello' };

  const receipt = await receiptOf(await outsidePublisher(), { type: 'MessageSendRequested', data });

  expect(receipt).toMatchObject({ ok: false, code: 'wrong_subject' });
  expect(await chat.transcript()).toEqual([]);
});

it('publishes a workspace’s events in order, as they are in the log', async () => {
  const nats = await outsidePublisher();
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
