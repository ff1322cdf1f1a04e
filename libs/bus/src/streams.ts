import { jetstreamManager, RetentionPolicy } from '@nats-io/jetstream';
import { nanos, type NatsConnection } from '@nats-io/transport-node';
import { subjects } from '#events';

export const REQUESTS_STREAM = 'REPRISE_REQUESTS';

const WEEK = nanos(7 * 24 * 3600 * 1000);

const STREAMS = [
  {
    name: REQUESTS_STREAM,
    subjects: [subjects.allRequests],
    retention: RetentionPolicy.Workqueue,
    max_age: WEEK,
  },
  { name: 'REPRISE_EVENTS', subjects: [subjects.allEvents], max_age: WEEK, max_bytes: 512 * 1024 * 1024 },
];

/** A stream that exists is left alone, since an operator may have tuned it. */
export async function ensureStreams(connection: NatsConnection, replicas: number): Promise<void> {
  const { streams } = await jetstreamManager(connection);
  const existing = await streams.names().next();
  for (const stream of STREAMS.filter(({ name }) => !existing.includes(name))) {
    await streams.add({ ...stream, num_replicas: replicas });
  }
}
