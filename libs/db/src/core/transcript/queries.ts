import { entryViewOf } from '#domain';
import type { Page, TranscriptEntry, TranscriptQuery } from '#events';
import type { Snapshot } from '../../engine/projections/snapshot.js';

/** The newest entries that match, or with `after` the oldest; oldest first. Undefined for an unknown session. */
export async function readTranscript(
  snapshot: Snapshot,
  sessionId: string,
  query: TranscriptQuery,
): Promise<Page<TranscriptEntry> | undefined> {
  if (!(await snapshot.view((state) => state.get('sessions', sessionId)))) return undefined;
  const isForward = query.after !== undefined;
  let select = snapshot.db.selectFrom('entries').selectAll().where('sessionId', '=', sessionId);
  if (query.before !== undefined) select = select.where('position', '<', query.before);
  if (query.after !== undefined) select = select.where('position', '>', query.after);
  if (query.changedAfter !== undefined) select = select.where('changed', '>', query.changedAfter);
  const rows = await select
    .orderBy('position', isForward ? 'asc' : 'desc')
    .limit(query.limit + 1)
    .execute();
  const page = await snapshot.page(rows, query, (_, entry) => entryViewOf(entry));
  return isForward ? page : { ...page, items: page.items.toReversed() };
}
