import { advanceCursor, type Database } from '#db';
import { subjects, type StoredEvent } from '#events';
import { Routine } from '#platform';
import type { Broker } from './broker.js';

/** Publishes the log to JetStream, in order and at least once. */
export function createRelay(database: Database, broker: Broker): Routine {
  // One connection keeps the order, so the acknowledgements can be awaited together.
  async function publish(events: StoredEvent[]): Promise<void> {
    await Promise.all(
      events.map((event) =>
        broker.jetstream.publish(subjects.event(event.subject, event.type), JSON.stringify(event), {
          msgID: `${event.position}-${event.time}`,
        }),
      ),
    );
  }

  const relay: Routine = new Routine('Relay', 3000, async () => {
    if ((await broker.isUpWithin(0)) && (await advanceCursor(database, 'relay', publish))) relay.wake();
  });
  broker.onReconnect(() => relay.wake());
  return relay;
}
