import { sql } from 'kysely';
import { titleOf, type Rows } from '#domain';
import { storable, type Page, type SearchHit, type SearchQuery } from '#events';
import { SEARCH_TERMS, SEARCHED_TEXT, STRETCHES, stretchTerm } from '../../core/transcript/search-terms.js';
import type { Snapshot } from '../../engine/projections/snapshot.js';
import { snippetOf } from './snippet.js';

type Found = Pick<
  Rows['entries'],
  'id' | 'position' | 'workspaceId' | 'sessionId' | 'role' | 'text' | 'time'
> & {
  stems: string[];
};

/** Ever longer parts of the log that end at a position, each as a query for its last two stretches. */
const windowsUpTo = (position: number): string[] =>
  STRETCHES.map((length, level) => {
    const last = Math.floor(position / length);
    return `${stretchTerm(level, last)} | ${stretchTerm(level, last - 1)}`;
  });

/** Newest first. `workspaceIds` limits it, unless null. */
export async function searchConversations(
  snapshot: Snapshot,
  query: SearchQuery,
  workspaceIds: string[] | null,
): Promise<Page<SearchHit>> {
  const words = sql`words(${storable(query.q)})`;
  const wanted = sql`websearch_to_tsquery('english', ${words})`;
  const newest = Math.min(snapshot.position, (query.before ?? Infinity) - 1);
  const isInScope = sql.join(
    [
      sql`position <= ${newest}`,
      ...(query.workspaceId === undefined ? [] : [sql`"workspaceId" = ${query.workspaceId}`]),
      ...(workspaceIds ? [sql`"workspaceId" = any(${workspaceIds})`] : []),
    ],
    sql` and `,
  );
  const [terms, windows, limit] = [sql.raw(SEARCH_TERMS), windowsUpTo(newest), query.limit + 1];
  // The index gives all matches, in no order. So the window widens only until the page is full, and last takes in all.
  const { rows } = await sql<Found>`
    with recursive tries (step, ids) as (
      select 1, '{}'::text[] where numnode(${wanted}) > 0
      union all
      select step + 1, array(
        select id from entries
        where not open and ${isInScope} and ${terms} @@ coalesce(${wanted} && (${windows}::tsquery[])[step], ${wanted})
        order by position desc limit ${limit}
      )
      from tries where cardinality(ids) < ${limit} and step <= ${windows.length + 1}
    )
    select id, position, "workspaceId", "sessionId", role, time, ${sql.raw(SEARCHED_TEXT)} as text,
      tsvector_to_array(to_tsvector('english', ${words})) as stems
    from entries
    where id = any(
      (select ids from tries order by step desc limit 1) ||
      array(select id from entries where open and ${isInScope} and ${terms} @@ ${wanted})
    )
    order by position desc limit ${limit}`.execute(snapshot.db);

  return snapshot.page(rows, query, (state, { id, text, stems, ...entry }) => ({
    ...entry,
    entryId: id,
    workspaceName: state.must('workspaces', entry.workspaceId).name,
    sessionTitle: titleOf(state.must('sessions', entry.sessionId)),
    snippet: snippetOf(text, query.q, stems),
  }));
}
