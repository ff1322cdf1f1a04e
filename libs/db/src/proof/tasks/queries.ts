import { taskViewOf } from '#domain';
import type { Page, PageQuery, TaskView } from '#events';
import { hasWorkspace } from '../../core/workspaces/within.js';
import type { Snapshot } from '../../engine/projections/snapshot.js';

/** In the list's order; `after` counts the tasks already read. Undefined for an unknown workspace. */
export async function listTasks(
  snapshot: Snapshot,
  workspaceId: string,
  { after, limit }: PageQuery,
): Promise<Page<TaskView> | undefined> {
  if (!(await hasWorkspace(snapshot, workspaceId))) return undefined;
  const rows = await snapshot.db
    .selectFrom('tasks')
    .selectAll()
    .where('workspaceId', '=', workspaceId)
    .where('sortOrder', '>=', Math.min(after, 2 ** 31 - 1))
    .orderBy('sortOrder')
    .limit(limit + 1)
    .execute();
  return {
    items: rows.slice(0, limit).map(taskViewOf),
    position: snapshot.position,
    ...(rows.length > limit && { next: after + limit }),
  };
}
