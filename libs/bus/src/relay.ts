import { setTimeout as sleep } from 'node:timers/promises';
import { advanceCursor, deletedAmong, type Database, type Ledger } from '#db';
import { subjects, type StoredEvent } from '#events';
import { Routine } from '#platform';
import type { Broker } from './broker.js';
import type { EventFeed } from './event-feed.js';
import type { Outgoing } from './store-messages.js';

const MAX_REMEMBERED = 1000;
/** A step's round trips cost as much as thirty events, so a busy log is relayed in fewer, longer steps. */
const BUSY_FROM_EVENTS = 30;
const REST_WHEN_BUSY_MS = 25;

export const outgoingOf = (event: StoredEvent): Outgoing => ({
  subject: subjects.event(event.subject, event.type),
  body: event,
});

/** Publishes the log to JetStream, in order and at least once. */
export function createRelay(database: Database, broker: Broker, ledger: Ledger, feed: EventFeed): Routine {
  let justCommitted: StoredEvent[] = [];

  // One connection keeps the order, so acknowledgements can be awaited together. The first goes alone:
  // a stream that got its leader in mid-batch would store the later events ahead of the earlier ones.
  async function publish(events: StoredEvent[]): Promise<void> {
    // Some may be another process's, and the broker will not echo them.
    feed.offer(events);
    // Those of its events that are in this batch were read after they were erased.
    for (const workspaceId of deletedAmong(events)) await broker.purgeEventsOf(workspaceId);
    const messages = events.map((event) => ({ ...outgoingOf(event), id: `${event.position}-${event.time}` }));
    await broker.store(messages.slice(0, 1));
    await broker.store(messages.slice(1));
  }

  const relay: Routine = new Routine('Relay', 3000, async () => {
    const known = justCommitted.splice(0);
    if ((await broker.isUpWithin(0)) && (await advanceCursor(database, 'relay', publish, known)))
      relay.wake();
    if (known.length >= BUSY_FROM_EVENTS) await sleep(REST_WHEN_BUSY_MS);
  });
  ledger.onCommit((events) => {
    // What a deletion has erased must be read again.
    justCommitted =
      deletedAmong(events).length > 0 ? [] : [...justCommitted, ...events].slice(-MAX_REMEMBERED);
    relay.wake();
  });
  broker.onReconnect(() => relay.wake());
  return relay;
}
