import type { Recorded } from '#domain';
import { logPosition } from '../../engine/log/read.js';
import type { Sql } from '../../engine/postgres/schema.js';
import { alertingEvents } from './queries.js';

/** A new cursor begins at the log's end: what is past is no news. */
export async function openCursor(db: Sql, name: string): Promise<void> {
  await db
    .insertInto('cursors')
    .values({ name, position: await logPosition(db) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Answers with the seconds to wait if it failed. `failures` is how often it has failed in a row before. */
type Deliver = (event: Recorded, failures: number) => Promise<number | undefined>;

/**
 * Hands the next event that may be an alert to `deliver`, and moves the cursor once that has worked.
 * Of rival services, one does it. Answers whether there may be more to do now.
 */
export const deliverNextAlert = (database: Sql, name: string, deliver: Deliver): Promise<boolean> =>
  database.transaction().execute(async (db) => {
    const cursor = await db
      .selectFrom('cursors')
      .selectAll()
      .where('name', '=', name)
      .forUpdate()
      .skipLocked()
      .executeTakeFirst();
    if (!cursor || (cursor.retryAt !== null && Date.parse(cursor.retryAt) > Date.now())) return false;
    const [event] = await alertingEvents(db, { after: cursor.position, limit: 1 });
    if (!event) return false;

    const waitSeconds = await deliver(event, cursor.failures);
    const next =
      waitSeconds === undefined
        ? { position: event.position, failures: 0, retryAt: null }
        : { failures: cursor.failures + 1, retryAt: new Date(Date.now() + waitSeconds * 1000).toISOString() };
    await db.updateTable('cursors').set(next).where('name', '=', name).execute();
    return waitSeconds === undefined;
  });
