import { sql } from 'kysely';
import { titleOf } from '#domain';
import { keepTail, shorten, storable, type Page, type SearchHit, type SearchQuery } from '#events';
import type { Snapshot } from '../../engine/projections/snapshot.js';

const BEFORE = 60;
const AFTER = 140;

/** `terms` are letters and digits only, so they are safe in a pattern. */
function snippetOf(text: string, terms: string[]): SearchHit['snippet'] {
  const flat = text.replace(/\s+/g, ' ');
  const found = new RegExp(`(?<![\\p{L}\\p{N}])(?:${terms.join('|')})[\\p{L}\\p{N}]{0,30}`, 'iu').exec(flat);
  const [start, match] = [found?.index ?? 0, found?.[0] ?? ''];
  return {
    before: keepTail(flat.slice(0, start), BEFORE),
    match,
    after: shorten(flat.slice(start + match.length), AFTER),
  };
}

/** Newest first. `workspaceIds` limits it, unless null. */
export async function searchConversations(
  snapshot: Snapshot,
  query: SearchQuery,
  workspaceIds: string[] | null,
): Promise<Page<SearchHit>> {
  const words = sql`words(${storable(query.q)})`;
  let select = snapshot.db
    .selectFrom('entries')
    .select(['id', 'position', 'workspaceId', 'sessionId', 'role', 'text', 'time'])
    .select(sql<string[]>`tsvector_to_array(to_tsvector('english', ${words}))`.as('stems'))
    .where(sql<boolean>`to_tsvector('english', words(text)) @@ websearch_to_tsquery('english', ${words})`);
  if (query.before !== undefined) select = select.where('position', '<', query.before);
  if (query.workspaceId !== undefined) select = select.where('workspaceId', '=', query.workspaceId);
  if (workspaceIds) select = select.where('workspaceId', 'in', workspaceIds);
  // Closed entries come from their index of words. In one scan with the open ones, each would be parsed again.
  const rows = await select
    .where('open', '=', false)
    .unionAll(select.where('open', '=', true))
    .orderBy('position', 'desc')
    .limit(query.limit + 1)
    .execute();

  return snapshot.page(rows, query, (state, { id, text, stems, ...entry }) => ({
    ...entry,
    entryId: id,
    workspaceName: state.must('workspaces', entry.workspaceId).name,
    sessionTitle: titleOf(state.must('sessions', entry.sessionId)),
    // The stem of "happy" is "happi", which the text does not hold.
    snippet: snippetOf(
      text,
      stems.flatMap((stem) => stem.replace(/(?<=..)i$/, '').match(/[\p{L}\p{N}]+/gu) ?? []),
    ),
  }));
}
