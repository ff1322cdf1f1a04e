import { logPosition, pagesOfEvents, type Database, type Progress } from '#db';
import type { Broker } from './broker.js';
import { outgoingOf } from './relay.js';

/** Sends the log after a position to JetStream again. With no message ids, none is dropped as a repeat. */
export async function republish(
  database: Database,
  broker: Broker,
  after: number,
  progress: Progress,
): Promise<number> {
  const total = (await logPosition(database)) - after;
  let sent = 0;
  for await (const { events } of pagesOfEvents(database, { after }, 200)) {
    await broker.store(events.map(outgoingOf));
    sent += events.length;
    progress(Math.min(sent, total), total);
  }
  return sent;
}
