import { CLOCK_SLACK_MS } from '#domain';
import type { Sql } from '../../engine/postgres/schema.js';

/** Those that are due, wait for their last firing to be taken up, or were set before the clock went back. */
export async function unsettledScheduleIds(db: Sql, now: string): Promise<string[]> {
  const future = new Date(Date.parse(now) + CLOCK_SLACK_MS).toISOString();
  const rows = await db
    .selectFrom('schedules')
    .select('id')
    .where((schedule) =>
      schedule.or([
        schedule('dueAt', 'is', null),
        schedule('dueAt', '<=', now),
        schedule('armedAt', '>', future),
      ]),
    )
    .orderBy('position')
    .execute();
  return rows.map(({ id }) => id);
}
