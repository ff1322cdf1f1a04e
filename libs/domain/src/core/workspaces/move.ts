import type { FoundPlaces, Outcome, WorkspacePlace, WorkspaceView } from '#events';
import { refuse, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { acceptWithWorkspace } from './decide.js';
import { writerIn } from './folder.js';
import type { WorkspaceRow } from './projection.js';

/** The worktree's place in the host's home of today. */
export const dirInHome = ({ worktreesDir }: { worktreesDir: string }, { dir }: WorkspaceRow): string =>
  worktreesDir + dir.slice(dir.lastIndexOf('/'));

/** Work holds a folder by its path, so a second writer could start beside it under the new one. */
function writerLeftBehind(state: State, { workspaceId, dir }: WorkspacePlace): string | undefined {
  const workspace = state.must('workspaces', workspaceId);
  return workspace.dir === dir ? undefined : writerIn(state, workspace);
}

/** `found` is what the host saw, or undefined if it did not answer. */
export function moveWorkspace(
  state: State,
  workspaceId: string,
  found: FoundPlaces | undefined,
): Decision<WorkspaceView> {
  const workspace = state.get('workspaces', workspaceId);
  if (!workspace) return refuse('workspace_not_found');
  if (!found) return refuse('host_offline');
  if (workspace.folderProblem?.code === 'folder_taken')
    return refuse('folder_taken', workspace.folderProblem.detail);
  if (found.problem) return refuse('invalid_request', found.problem);
  const own = found.places.find((place) => place.workspaceId === workspaceId);
  if (!own) return refuse('workspace_not_moved');
  const writer = writerLeftBehind(state, own);
  if (writer) return refuse('workspace_busy', `${writer} Wait for that, or stop it.`);
  const moves = state.each(found.places, (data): Outcome[] =>
    state.get('workspaces', data.workspaceId) && !writerLeftBehind(state, data)
      ? [{ type: 'WorkspaceMoved', data }]
      : [],
  );
  return acceptWithWorkspace(workspaceId, moves.flat());
}
