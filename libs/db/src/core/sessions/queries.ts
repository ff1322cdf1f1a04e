import { sessionViewOf, type SessionRow } from '#domain';
import { maySee, type Grant, type Page, type SessionsQuery, type SessionView } from '#events';
import type { Snapshot } from '../../engine/projections/snapshot.js';
import { listHosts, momentOf } from '../hosts/heartbeats.js';
import { hasWorkspace } from '../workspaces/within.js';

/** Undefined for an unknown workspace. */
export async function listSessions(
  snapshot: Snapshot,
  query: SessionsQuery,
  grant: Grant,
): Promise<Page<SessionView> | undefined> {
  const { workspaceId } = query;
  if (
    workspaceId !== undefined &&
    !(maySee(grant, workspaceId) && (await hasWorkspace(snapshot, workspaceId)))
  )
    return undefined;
  let select = snapshot.db.selectFrom('sessions').selectAll().where('position', '>', query.after);
  if (workspaceId !== undefined) select = select.where('workspaceId', '=', workspaceId);
  if (grant.workspaceIds) select = select.where('workspaceId', 'in', grant.workspaceIds);
  if (query.parentSessionId !== undefined)
    select = select.where('parentSessionId', '=', query.parentSessionId);
  const rows = await select
    .orderBy('position')
    .limit(query.limit + 1)
    .execute();
  const moment = momentOf(await listHosts(snapshot.db));
  return snapshot.page(rows, query, (state, session) => sessionViewOf(state, session, moment));
}

export async function findSession(snapshot: Snapshot, id: string): Promise<SessionView | undefined> {
  const moment = momentOf(await listHosts(snapshot.db));
  return snapshot.view((state) => {
    const session = state.get('sessions', id);
    return session && sessionViewOf(state, session, moment);
  });
}

export const latestSessions = ({ db }: Snapshot, workspaceId: string, limit: number): Promise<SessionRow[]> =>
  db
    .selectFrom('sessions')
    .selectAll()
    .where('workspaceId', '=', workspaceId)
    .orderBy('position', 'desc')
    .limit(limit)
    .execute();
