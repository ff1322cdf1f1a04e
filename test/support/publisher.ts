import { randomUUID } from 'node:crypto';
import { connect, createInbox, type NatsConnection } from '@nats-io/transport-node';
import { serviceOf, subjects, type Receipt, type RequestType } from '#events';
import type { AnyReprise } from './any-reprise.js';

export function connectTo(url: string): Promise<NatsConnection> {
  const { host, username, password } = new URL(url);
  return connect({ servers: host, user: username, pass: password });
}

export const subjectOf = (type: RequestType): string => subjects.request(serviceOf(type), type);

/** Gives `send` a whole CloudEvent with these fields, and waits for the receipt. */
export function receiptOf(
  nats: NatsConnection,
  fields: object,
  send: (event: object) => unknown,
): Promise<Receipt> {
  const replyto = createInbox();
  return new Promise((resolve, reject) => {
    nats.subscribe(replyto, { max: 1, callback: (_, message) => resolve(message.json()) });
    const event = { specversion: '1.0', id: randomUUID(), source: 'ci', replyto, ...fields };
    nats
      .flush()
      .then(() => send(event))
      .catch(reject);
  });
}

/** Publishes a request as an outside service would, and waits for the receipt. */
export async function publish(reprise: AnyReprise, type: RequestType, data: object): Promise<Receipt> {
  const nats = await connectTo(reprise.nats.publisherUrl);
  const send = (event: object) => nats.publish(subjectOf(type), JSON.stringify(event));
  return receiptOf(nats, { type, data }, send).finally(() => nats.close());
}
