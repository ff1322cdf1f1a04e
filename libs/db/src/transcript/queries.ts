import { entryViewOf } from '#domain';
import type { Page, TranscriptEntry, TranscriptQuery } from '#events';
import type { Snapshot } from '../projections/snapshot.js';

/** The newest entries that match, oldest first. Undefined for an unknown session. */
export async function readTranscript(
  snapshot: Snapshot,
  sessionId: string,
  query: TranscriptQuery,
): Promise<Page<TranscriptEntry> | undefined> {
  if (!(await snapshot.view((state) => state.get('sessions', sessionId)))) return undefined;
  let select = snapshot.db.selectFrom('entries').selectAll().where('sessionId', '=', sessionId);
  if (query.before !== undefined) select = select.where('position', '<', query.before);
  if (query.changedAfter !== undefined) select = select.where('changed', '>', query.changedAfter);
  const rows = await select
    .orderBy('position', 'desc')
    .limit(query.limit + 1)
    .execute();
  const page = await snapshot.page(rows, query, (_, entry) => entryViewOf(entry));
  return { ...page, items: page.items.toReversed() };
}
