import { sql } from 'kysely';
import { evolve, historyViewOf, RowCache } from '#domain';
import { isOutcome, TRANSCRIPT_TYPES, type HistoryView } from '#events';
import { eventOf } from '../../engine/log/read.js';
import type { Sql } from '../../engine/postgres/schema.js';
import { inMemory } from '../../engine/projections/in-memory.js';
import type { Snapshot } from '../../engine/projections/snapshot.js';

/** A view of a root shows its sub-agents, and theirs ask about the root's loop. */
async function familyOf(db: Sql, workspaceId: string): Promise<string[]> {
  const { rows } = await sql<{ id: string; rootId: string }>`
    select subject as id, data->>'toWorkspaceId' as "rootId" from events where type = 'ReturnPromised' and data is not null`.execute(
    db,
  );
  const rootId = rows.find(({ id }) => id === workspaceId)?.rootId ?? workspaceId;
  return [rootId, ...rows.filter((crew) => crew.rootId === rootId).map(({ id }) => id)];
}

/** From the log alone. Undefined if the workspace did not exist at that position. */
export async function workspaceAt(
  { db, position: end }: Snapshot,
  workspaceId: string,
  at: number,
): Promise<HistoryView | undefined> {
  const position = Math.min(at, end);
  const stored = await db
    .selectFrom('events')
    .selectAll()
    .where('subject', 'in', await familyOf(db, workspaceId))
    .where('position', '<=', position)
    .where('type', 'not in', TRANSCRIPT_TYPES)
    .orderBy('position')
    .execute();
  const time = stored.findLast(({ subject }) => subject === workspaceId)?.time;
  if (time === undefined) return undefined;

  const rows = new RowCache();
  for (const event of stored.map(eventOf).filter(isOutcome)) inMemory(rows, () => evolve(rows, event));
  return inMemory(rows, () => historyViewOf(rows, workspaceId, { position, time }));
}

export async function workspacesAt(snapshot: Snapshot, at: number): Promise<HistoryView[]> {
  const created = await snapshot.db
    .selectFrom('events')
    .select('subject as id')
    .where('type', '=', 'WorkspaceCreated')
    .where('position', '<=', at)
    .orderBy('position')
    .execute();
  const views: (HistoryView | undefined)[] = [];
  for (const { id } of created) views.push(await workspaceAt(snapshot, id, at));
  return views.filter((view) => view !== undefined);
}
