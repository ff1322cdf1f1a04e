import { ALERTING_TYPES, alertOf, type Recorded } from '#domain';
import { isOutcome, type Alert, type Page, type PageQuery } from '#events';
import { eventOf } from '../../engine/log/read.js';
import type { Sql } from '../../engine/postgres/schema.js';
import type { Snapshot } from '../../engine/projections/snapshot.js';

/** The next events that may be alerts. */
export async function alertingEvents(db: Sql, { after, limit }: PageQuery): Promise<Recorded[]> {
  const rows = await db
    .selectFrom('events')
    .selectAll()
    .where('position', '>', after)
    .where('type', 'in', ALERTING_TYPES)
    .where('data', 'is not', null)
    .orderBy('position')
    .limit(limit)
    .execute();
  return rows.map(eventOf).filter(isOutcome);
}

/** What was dealt with meanwhile is left out, so a page may be short although more follow. */
export async function listAlerts(
  snapshot: Snapshot,
  query: PageQuery,
  autoResume: boolean,
): Promise<Page<Alert>> {
  const events = await alertingEvents(snapshot.db, { ...query, limit: query.limit + 1 });
  const page = await snapshot.page(events, query, (state, event) => alertOf(state, event, autoResume));
  return { ...page, items: page.items.filter((alert) => alert !== undefined) };
}
