import { sql } from 'kysely';
import type { StoredEvent } from '#events';
import type { Sql } from '../postgres/schema.js';
import { readEvents } from './read.js';

const STEP = 200;

/**
 * Hands the next events after a stored cursor to `deliver`, then moves the cursor. Rivals take
 * turns, so the order holds however many services call this. Answers whether there may be more.
 * If the `known` events are the very next, they are not read again.
 */
export function advanceCursor(
  db: Sql,
  name: string,
  deliver: (events: StoredEvent[]) => Promise<void>,
  known: StoredEvent[],
): Promise<boolean> {
  return db.transaction().execute(async (transaction) => {
    const cursor = await transaction
      .selectFrom('cursors')
      .select('position')
      // A cursor that falls back in a crash only repeats events, so it need not wait for the disk.
      .select(sql`set_config('synchronous_commit', 'off', true)`.as('commits'))
      .where('name', '=', name)
      .forUpdate()
      .executeTakeFirstOrThrow();
    const areNext =
      known.length > 0 && known.every(({ position }, index) => position === cursor.position + 1 + index);
    const events = areNext ? known : await readEvents(transaction, { after: cursor.position, limit: STEP });
    const last = events.at(-1);
    if (!last) return false;
    await deliver(events);
    await transaction
      .updateTable('cursors')
      .set({ position: last.position })
      .where('name', '=', name)
      .execute();
    return !areNext && events.length === STEP;
  });
}
