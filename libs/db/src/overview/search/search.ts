import { sql, type RawBuilder } from 'kysely';
import { titleOf, type Rows } from '#domain';
import { storable, type Page, type SearchHit, type SearchQuery } from '#events';
import {
  STRETCHES,
  stretchTerm,
  TEXT_TERMS,
  TOOL_TERMS,
  WITH_OUTPUT,
} from '../../core/transcript/search-terms.js';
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
  const { before = Number.MAX_SAFE_INTEGER, output = false } = query;
  const isInScope = sql.join(
    [
      sql`position < ${before}`,
      ...(query.workspaceId === undefined ? [] : [sql`"workspaceId" = ${query.workspaceId}`]),
      ...(workspaceIds ? [sql`"workspaceId" = any(${workspaceIds})`] : []),
    ],
    sql` and `,
  );
  const matches = (terms: RawBuilder<unknown>) =>
    output
      ? sql`(${sql.raw(TEXT_TERMS)} @@ ${terms} or tool is not null and ${sql.raw(TOOL_TERMS)} @@ ${terms})`
      : sql`${sql.raw(TEXT_TERMS)} @@ ${terms}`;
  const [windows, limit] = [windowsUpTo(Math.min(snapshot.position, before - 1)), query.limit + 1];
  const inWindow = sql`coalesce(${wanted} && (${windows}::tsquery[])[step], ${wanted})`;
  // Postgres prices every try as one over the whole log, and would spend longer compiling the query than running it.
  await sql`set local jit = off`.execute(snapshot.db);
  // The index gives all matches, in no order. So the window widens only until the page is full, and last takes in all.
  const { rows } = await sql<Found>`
    with recursive tries (step, ids) as (
      select 1, '{}'::text[] where numnode(${wanted}) > 0
      union all
      select step + 1, array(
        select id from entries
        where not open and ${isInScope} and ${matches(inWindow)}
        order by position desc limit ${limit}
      )
      from tries where cardinality(ids) < ${limit} and step <= ${windows.length + 1}
    )
    select id, position, "workspaceId", "sessionId", role, time, ${sql.raw(output ? WITH_OUTPUT : 'text')} as text,
      tsvector_to_array(to_tsvector('english', ${words})) as stems
    from entries
    where id = any(
      (select ids from tries order by step desc limit 1) ||
      array(select id from entries where open and ${isInScope} and ${matches(wanted)})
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
