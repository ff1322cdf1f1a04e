import {
  maySee,
  type CallerView,
  type EventsQuery,
  type Grant,
  type Page,
  type Receipt,
  type StoredEvent,
} from '#events';
import { readEvents } from '../log/read.js';
import type { Snapshot } from '../projections/snapshot.js';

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
  caller: CallerView,
): Promise<Receipt | undefined> {
  const rows = await db.selectFrom('receipts').select(['actor', 'receipt']).where('id', '=', id).execute();
  const own = rows.find((row) => row.actor === caller.actor)?.receipt;
  if (caller.role === 'owner') return own ?? rows[0]?.receipt;
  if (!own?.ok) return own;
  // A revoked token's name can be given to one with other workspaces.
  const request = await db
    .selectFrom('events')
    .select('subject')
    .where('position', '<=', own.position)
    .where('id', '=', id)
    .orderBy('position', 'desc')
    .limit(1)
    .executeTakeFirstOrThrow();
  return maySee(caller, request.subject) ? own : undefined;
}
