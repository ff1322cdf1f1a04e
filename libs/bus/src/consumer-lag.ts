import { jetstreamManager } from '@nats-io/jetstream';
import type { Broker } from './broker.js';
import { REQUESTS_STREAM } from './streams.js';

/** How many requests each service has yet to answer. */
export async function consumerLag(broker: Broker): Promise<{ service: string; lag: number }[]> {
  const { consumers } = await jetstreamManager(broker.connection, { checkAPI: false, timeout: 2000 });
  const listed = await consumers.list(REQUESTS_STREAM).next();
  return listed.map(({ name, num_pending, num_ack_pending }) => ({
    service: name,
    lag: num_pending + num_ack_pending,
  }));
}
