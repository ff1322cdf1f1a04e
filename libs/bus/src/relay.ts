import type { Msg } from '@nats-io/transport-node';
import { advanceCursor, deletedAmong, type Database } from '#db';
import { subjects, type StoredEvent } from '#events';
import { Routine } from '#platform';
import type { Broker } from './broker.js';
import { MESSAGE_ID, type Outgoing } from './store-messages.js';

const messageOf = (event: StoredEvent): Outgoing => ({
  subject: subjects.event(event.subject, event.type),
  body: event,
  id: `${event.position}-${event.time}`,
});

/** Read from the message's id, which spares parsing an event that is already known. */
export const relayedPosition = ({ headers }: Msg): number => parseInt(headers?.get(MESSAGE_ID) ?? '');

/** Publishes the log to JetStream, in order and at least once. */
export function createRelay(database: Database, broker: Broker): Routine {
  // One connection keeps the order, so acknowledgements can be awaited together. The first goes alone:
  // a stream that got its leader in mid-batch would store the later events ahead of the earlier ones.
  async function publish(events: StoredEvent[]): Promise<void> {
    // Those of its events that are in this batch were read after they were erased.
    for (const workspaceId of deletedAmong(events)) await broker.purgeEventsOf(workspaceId);
    const messages = events.map(messageOf);
    await broker.store(messages.slice(0, 1));
    await broker.store(messages.slice(1));
  }

  const relay: Routine = new Routine('Relay', 3000, async () => {
    if ((await broker.isUpWithin(0)) && (await advanceCursor(database, 'relay', publish))) relay.wake();
  });
  broker.onReconnect(() => relay.wake());
  return relay;
}
