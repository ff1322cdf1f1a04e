import {
  AckPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  jetstreamManager,
  type ConsumerMessages,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { subjects, type Service } from '#events';
import type { Broker } from './broker.js';
import { REQUESTS_STREAM } from './streams.js';

const REDELIVER_AFTER_MS = 5000;

/** Each service has two consumers, so that the gateway's requests never wait behind a publisher's. */
const QUEUES = {
  gateway: { filterOf: subjects.gatewayRequestsOf, atOnce: 1000 },
  outside: { filterOf: subjects.outsideRequestsOf, atOnce: 256 },
};
export type Queue = keyof typeof QUEUES;

/** A pull dies with the node that led its consumer. nats.js would wait out `expires` between its tries to fix it. */
async function stopWhenSilent(messages: ConsumerMessages): Promise<void> {
  for await (const { type } of messages.status()) if (type === 'heartbeats_missed') messages.stop();
}

export async function consumeQueue(
  broker: Broker,
  service: Service,
  queue: Queue,
): Promise<ConsumerMessages> {
  await broker.ensureStreams();
  const { consumers } = await jetstreamManager(broker.connection);
  // Release 1 had one consumer for both, and a work queue allows no overlap. Its messages stay.
  await consumers.delete(REQUESTS_STREAM, service).catch((error: unknown) => {
    if (!(error instanceof JetStreamApiError && error.code === JetStreamApiCodes.ConsumerNotFound))
      throw error;
  });
  const name = `${service}-${queue}`;
  await consumers.add(REQUESTS_STREAM, {
    durable_name: name,
    filter_subject: QUEUES[queue].filterOf(service),
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(REDELIVER_AFTER_MS),
    max_ack_pending: QUEUES[queue].atOnce,
  });
  const consumer = await broker.jetstream.consumers.get(REQUESTS_STREAM, name);
  const messages = await consumer.consume({
    max_messages: 512,
    expires: 10_000,
    idle_heartbeat: 1000,
    abort_on_missing_resource: true,
  });
  void stopWhenSilent(messages);
  return messages;
}

/** How many requests each service has yet to answer. */
export async function consumerLag(broker: Broker): Promise<{ service: string; lag: number }[]> {
  const { consumers } = await jetstreamManager(broker.connection, { checkAPI: false, timeout: 2000 });
  const lags = new Map<string, number>();
  for (const { name, num_pending, num_ack_pending } of await consumers.list(REQUESTS_STREAM).next()) {
    const [service = name] = name.split('-');
    lags.set(service, (lags.get(service) ?? 0) + num_pending + num_ack_pending);
  }
  return [...lags].map(([service, lag]) => ({ service, lag }));
}
