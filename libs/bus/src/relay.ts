import type { Msg } from '@nats-io/transport-node';
import { advanceCursor, deletedAmong, type Database } from '#db';
import { subjects, type StoredEvent } from '#events';
import { Routine } from '#platform';
import type { Broker } from './broker.js';

const messageIdOf = ({ position, time }: StoredEvent) => `${position}-${time}`;

/** Read from the message's id, which spares parsing an event that is already known. */
export const relayedPosition = ({ headers }: Msg): number => parseInt(headers?.get('Nats-Msg-Id') ?? '');

/** Publishes the log to JetStream, in order and at least once. */
export function createRelay(database: Database, broker: Broker): Routine {
  const store = (event: StoredEvent) =>
    broker.store(subjects.event(event.subject, event.type), event, messageIdOf(event));

  // One connection keeps the order, so acknowledgements can be awaited together. The first goes alone:
  // a stream that got its leader in mid-batch would store the later events ahead of the earlier ones.
  async function publish(events: StoredEvent[]): Promise<void> {
    // Those of its events that are in this batch were read after they were erased.
    for (const workspaceId of deletedAmong(events)) await broker.purgeEventsOf(workspaceId);
    const [first, ...rest] = events;
    if (first) await store(first);
    await Promise.all(rest.map(store));
  }

  const relay: Routine = new Routine('Relay', 3000, async () => {
    if ((await broker.isUpWithin(0)) && (await advanceCursor(database, 'relay', publish))) relay.wake();
  });
  broker.onReconnect(() => relay.wake());
  return relay;
}
