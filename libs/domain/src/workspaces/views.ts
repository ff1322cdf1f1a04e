import type { WorkspaceView } from '#events';
import type { WorkspaceRow } from './projection.js';

const STATUS = { due: 'preparing', running: 'preparing', done: 'ready', failed: 'failed' } as const;

export const workspaceStatus = (workspace: WorkspaceRow): WorkspaceView['status'] =>
  workspace.archived ? 'archived' : STATUS[workspace.preparation];

export function workspaceViewOf(workspace: WorkspaceRow): WorkspaceView {
  const { id, name, path, dir, isolation, branch, baseBranch, host, settings, recipe } = workspace;
  const {
    failure,
    warnings,
    grants,
    survivors,
    currentSessionId,
    authorSessionId,
    rootSessionId,
    createdAt,
  } = workspace;
  const status = workspaceStatus(workspace);
  return {
    id,
    name,
    path,
    dir,
    isolation,
    branch,
    baseBranch,
    host,
    status,
    failure,
    warnings,
    settings,
    ...recipe,
    grants,
    survivors,
    currentSessionId,
    authorSessionId,
    rootSessionId,
    createdAt,
  };
}
