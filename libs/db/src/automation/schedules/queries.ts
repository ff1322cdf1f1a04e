import type { Sql } from '../../engine/postgres/schema.js';

/** Those that are due, or wait for their last firing to be taken up. */
export async function unsettledScheduleIds(db: Sql, now: string): Promise<string[]> {
  const rows = await db
    .selectFrom('schedules')
    .select('id')
    .where((schedule) => schedule.or([schedule('dueAt', 'is', null), schedule('dueAt', '<=', now)]))
    .orderBy('position')
    .execute();
  return rows.map(({ id }) => id);
}
