import type { EventsQuery, Page, Receipt, StoredEvent } from '#events';
import type { Snapshot } from '../projections/snapshot.js';
import { readEvents } from './read.js';

export async function listEvents(snapshot: Snapshot, query: EventsQuery): Promise<Page<StoredEvent>> {
  const events = await readEvents(snapshot.db, { ...query, limit: query.limit + 1 });
  return snapshot.page(events, query, (_, event) => event);
}

/** Senders choose their ids, so several may share one. The actor's own comes first. */
export async function findReceipt({ db }: Snapshot, id: string, actor: string): Promise<Receipt | undefined> {
  const rows = await db.selectFrom('receipts').select(['actor', 'receipt']).where('id', '=', id).execute();
  return (rows.find((row) => row.actor === actor) ?? rows[0])?.receipt;
}
