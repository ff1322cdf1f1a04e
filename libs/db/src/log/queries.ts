import type { CallerView, EventsQuery, Grant, Page, Receipt, StoredEvent } from '#events';
import type { Snapshot } from '../projections/snapshot.js';
import { readEvents } from './read.js';

export async function listEvents(
  snapshot: Snapshot,
  query: EventsQuery,
  grant: Grant,
): Promise<Page<StoredEvent>> {
  const events = await readEvents(snapshot.db, { ...query, limit: query.limit + 1 }, grant);
  const page = await snapshot.page(events, query, (_, event) => event);
  return query.before === undefined ? page : { ...page, items: page.items.toReversed() };
}

/** Senders choose their ids, so several may share one. The caller's own comes first; only the owner gets another's. */
export async function findReceipt(
  { db }: Snapshot,
  id: string,
  { actor, role }: CallerView,
): Promise<Receipt | undefined> {
  const rows = await db.selectFrom('receipts').select(['actor', 'receipt']).where('id', '=', id).execute();
  return (rows.find((row) => row.actor === actor) ?? (role === 'owner' ? rows[0] : undefined))?.receipt;
}
