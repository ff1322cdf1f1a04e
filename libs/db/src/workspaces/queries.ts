import { workspaceViewOf } from '#domain';
import type { Page, PageQuery, Recipe, WorkspaceView } from '#events';
import type { Snapshot } from '../projections/snapshot.js';
import type { Sql } from '../schema.js';

export async function listWorkspaces(snapshot: Snapshot, query: PageQuery): Promise<Page<WorkspaceView>> {
  const rows = await snapshot.db
    .selectFrom('workspaces')
    .selectAll()
    .where('position', '>', query.after)
    .orderBy('position')
    .limit(query.limit + 1)
    .execute();
  return snapshot.page(rows, query, (_, workspace) => workspaceViewOf(workspace));
}

export async function findWorkspace({ db }: Snapshot, id: string): Promise<WorkspaceView | undefined> {
  const workspace = await db.selectFrom('workspaces').selectAll().where('id', '=', id).executeTakeFirst();
  return workspace && workspaceViewOf(workspace);
}

export async function lastRecipeAt(db: Sql, host: string, path: string): Promise<Recipe | undefined> {
  const last = await db
    .selectFrom('workspaces')
    .select('recipe')
    .where('host', '=', host)
    .where('path', '=', path)
    .orderBy('position', 'desc')
    .limit(1)
    .executeTakeFirst();
  return last?.recipe;
}
