import { randomUUID } from 'node:crypto';
import { connect, createInbox } from '@nats-io/transport-node';
import { serviceOf, subjects, type Receipt, type RequestType } from '#events';
import type { Reprise } from './reprise.js';

/** Publishes a request as an outside service would, and waits for the receipt. */
export async function publish(reprise: Reprise, type: RequestType, data: object): Promise<Receipt> {
  const { host, username, password } = new URL(reprise.nats.publisherUrl);
  const nats = await connect({ servers: host, user: username, pass: password });
  const replyto = createInbox();
  const event = { specversion: '1.0', id: randomUUID(), source: 'ci', type, replyto, data };
  return new Promise<Receipt>((resolve) => {
    nats.subscribe(replyto, { max: 1, callback: (_, message) => resolve(message.json()) });
    nats.publish(subjects.request(serviceOf(type), type), JSON.stringify(event));
  }).finally(() => nats.close());
}
