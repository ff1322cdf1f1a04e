import { randomUUID } from 'node:crypto';
import { io } from 'socket.io-client';
import { expect, onTestFinished } from 'vitest';
import type { RequestType, StoredEvent } from '#events';
import { subjectOf } from '../support/publisher.js';
import type { Reprise } from '../support/reprise.js';
import { openStreams } from '../support/streams.js';
import { until } from '../support/until.js';
import { PATIENCE_MS } from './choices.js';

/** Faults slow all work down. What has not ended after this long is stuck. */
export const patiently = <Value>(check: () => Value | Promise<Value>) =>
  until(check, { timeout: PATIENCE_MS });

/** Clients that do what the API asks of them, and keep what they were told. */
export async function clientsOf(reprise: Reprise) {
  const acknowledged: string[] = [];
  const { nats } = await openStreams(reprise.nats.publisherUrl);

  /** With no verdict, it repeats the request under the same key. */
  async function call(method: string, path: string, body?: object, alsoExpected: number[] = []) {
    const id = randomUUID();
    const answer = await patiently(async () => {
      const tried = await reprise.api.call(method, path, { body, headers: { 'idempotency-key': id } });
      expect(tried.status).not.toBeOneOf([503, 504]);
      return tried;
    });
    // A rule may refuse what a fault has overtaken. Any other error is Reprise's, or this run's.
    expect(answer.status, `${method} ${path}: ${JSON.stringify(answer.body)}`).toBeOneOf([
      200,
      201,
      202,
      409,
      ...alsoExpected,
    ]);
    if (method !== 'GET' && answer.status < 300) acknowledged.push(id);
    return answer.body;
  }

  async function publish(type: RequestType, data: object) {
    const id = randomUUID();
    const event = { specversion: '1.0', id, source: 'chaos', type, data, replyto: `_INBOX.chaos.${id}` };
    let receipt;
    nats.subscribe(event.replyto, { max: 1, callback: (_, message) => void (receipt = message.json()) });
    await patiently(() => {
      if (!receipt) nats.publish(subjectOf(type), JSON.stringify(event));
      expect(receipt).toBeDefined();
    });
    if (receipt.ok) acknowledged.push(id);
    return receipt;
  }

  /** A socket that comes back by itself, and goes on from the last position that it saw. */
  function watch(): StoredEvent[] {
    const seen: StoredEvent[] = [];
    const socket = io(reprise.url, {
      auth: { token: reprise.token },
      transports: ['websocket'],
      forceNew: true,
      reconnectionDelayMax: 1000,
    });
    const subscribe = () => socket.emit('subscribe', { after: seen.at(-1)?.position ?? 0, sessionIds: [] });
    socket.on('connect', subscribe).on('events', (events) => seen.push(...events));
    // A reset here means that the gateway lost Postgres, and a refused handshake the same.
    socket.on('reset', () => setTimeout(subscribe, 250));
    socket.on('connect_error', () => {
      if (!socket.active) setTimeout(() => socket.connect(), 250);
    });
    onTestFinished(() => void socket.off().close());
    return seen;
  }

  return {
    acknowledged,
    publish,
    watch,
    get: (path: string) => call('GET', path),
    /** Undefined if there is no such thing. */
    async find(path: string) {
      const body = await call('GET', path, undefined, [404]);
      return body.code?.endsWith('_not_found') ? undefined : body;
    },
    patch: (path: string, body: object) => call('PATCH', path, body),
    delete: (path: string) => call('DELETE', path),
    post: (path: string, body?: object) => call('POST', path, body),
  };
}

export type Clients = Awaited<ReturnType<typeof clientsOf>>;
