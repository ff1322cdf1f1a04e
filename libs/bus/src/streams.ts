import { setTimeout as sleep } from 'node:timers/promises';
import { JetStreamApiError, jetstreamManager, RetentionPolicy } from '@nats-io/jetstream';
import { errors, nanos, type NatsConnection } from '@nats-io/transport-node';
import { Logger } from '@nestjs/common';
import { subjects } from '#events';
import { messageOf } from '#platform';

export const REQUESTS_STREAM = 'REPRISE_REQUESTS';
const EVENTS_STREAM = 'REPRISE_EVENTS';

const FORM_WITHIN_MS = 120_000;
/** JetStream's codes for no leader, too few peers, and peers that have not yet told their resources. */
const STILL_FORMING = [10008, 10005, 10023];
const INSUFFICIENT_STORAGE = 10047;

const WEEK = nanos(7 * 24 * 3600 * 1000);

const STREAMS = [
  {
    name: REQUESTS_STREAM,
    subjects: [subjects.allRequests],
    retention: RetentionPolicy.Workqueue,
    max_age: WEEK,
  },
  { name: EVENTS_STREAM, subjects: [subjects.allEvents], max_age: WEEK, max_bytes: 512 * 1024 * 1024 },
];

/** A stream that exists is left alone, since an operator may have tuned it. */
export async function ensureStreams(connection: NatsConnection, replicas: number): Promise<void> {
  const { streams } = await jetstreamManager(connection);
  const existing = await streams.names().next();
  for (const stream of STREAMS.filter(({ name }) => !existing.includes(name))) {
    await streams.add({ ...stream, num_replicas: replicas });
  }
}

export async function purgeEventsOf(
  connection: NatsConnection,
  replicas: number,
  workspaceId: string,
): Promise<void> {
  await ensureStreams(connection, replicas);
  const { streams } = await jetstreamManager(connection);
  await streams.purge(EVENTS_STREAM, { filter: subjects.event(workspaceId, '*') });
}

export const lacksStorage = (error: unknown): boolean =>
  error instanceof JetStreamApiError && error.code === INSUFFICIENT_STORAGE;

/** During an election a request may also get no answer at all, or lose its node. */
const mayPass = (error: unknown): boolean =>
  error instanceof errors.TimeoutError ||
  error instanceof errors.RequestError ||
  (error instanceof JetStreamApiError && STILL_FORMING.includes(error.code));

/** For a service's start, which may come before a cluster has elected its leader. */
export async function awaitStreams(connection: NatsConnection, replicas: number): Promise<void> {
  const deadline = performance.now() + FORM_WITHIN_MS;
  for (let attempt = 0; ; attempt++) {
    try {
      return await ensureStreams(connection, replicas);
    } catch (error) {
      if (!mayPass(error) || performance.now() > deadline) throw error;
      if (attempt === 0) new Logger('Broker').warn(`Waiting for JetStream: ${messageOf(error)}`);
      await sleep(500);
    }
  }
}
