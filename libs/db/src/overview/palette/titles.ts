import { sql, type RawBuilder } from 'kysely';
import { sessionSummaryOf, UNTITLED, workspaceStatus } from '#domain';
import type { Grant, TitlesQuery, TitlesView } from '#events';
import { listHosts, momentOf } from '../../core/hosts/heartbeats.js';
import type { Snapshot } from '../../engine/projections/snapshot.js';

const SHOWN = 20;

/** Finds workspaces by name and sessions by title. Some of a session's words may be its workspace's. */
export async function findTitles(snapshot: Snapshot, { q }: TitlesQuery, grant: Grant): Promise<TitlesView> {
  // Letters and digits only, so none is an operator of the query.
  const prefixes = q.match(/[\p{L}\p{M}\p{N}]+/gu)?.map((word) => `${word}:*`);
  if (!prefixes) return { workspaces: [], sessions: [] };
  const holds = (text: RawBuilder<unknown>, operator: '&' | '|') =>
    sql<boolean>`to_tsvector('simple', regexp_replace(${text}, '[[:punct:]]', ' ', 'g'))
      @@ to_tsquery('simple', ${prefixes.join(operator)})`;

  let workspaces = snapshot.db
    .selectFrom('workspaces')
    .selectAll()
    .where(holds(sql`name`, '&'));
  let sessions = snapshot.db
    .selectFrom('sessions')
    .innerJoin('workspaces', 'workspaces.id', 'sessions.workspaceId')
    .selectAll('sessions')
    .select('workspaces.name')
    // Each half has an index.
    .where((session) =>
      session.or([holds(sql`title`, '|'), session('title', 'is', null).and(holds(sql.val(UNTITLED), '|'))]),
    )
    .where(holds(sql`name || ' ' || coalesce(title, ${UNTITLED})`, '&'));
  if (grant.workspaceIds) {
    workspaces = workspaces.where('id', 'in', grant.workspaceIds);
    sessions = sessions.where('workspaceId', 'in', grant.workspaceIds);
  }
  const workspaceRows = await workspaces.orderBy('position', 'desc').limit(SHOWN).execute();
  const sessionRows = await sessions.orderBy('activeAt', 'desc').limit(SHOWN).execute();
  const moment = momentOf(await listHosts(snapshot.db));
  return {
    workspaces: workspaceRows.map((row) => ({ id: row.id, name: row.name, status: workspaceStatus(row) })),
    sessions: await snapshot.view((state) =>
      state.each(sessionRows, (row) => ({
        ...sessionSummaryOf(state, row, moment),
        workspaceName: row.name,
      })),
    ),
  };
}
