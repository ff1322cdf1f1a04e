import type { Outcome } from '#events';
import type { State } from '../../engine/state.js';
import { isReservedBy, type WorkKind } from '../work/kind.js';
import type { WorkRow } from '../work/projection.js';
import { writerIn } from './folder.js';
import { dirInHome } from './move.js';
import type { WorkspaceRow } from './projection.js';

export const SETUP_CUT = 'The setup command was interrupted.';

/** Reprise's own steps are safe to repeat. The owner's setup command may not be, so they decide. */
export function preparationCut({ id: workspaceId, recipe, hasWorktree, isolation }: WorkspaceRow): Outcome {
  const setupMayHaveRun = recipe.setup !== null && (hasWorktree || isolation === 'none');
  return setupMayHaveRun
    ? {
        type: 'PreparationFailed',
        data: { workspaceId, error: SETUP_CUT, output: '' },
      }
    : { type: 'PreparationRequeued', data: { workspaceId } };
}

export const isWorkspaceArchived = (state: State, { workspaceId }: WorkRow): boolean =>
  state.must('workspaces', workspaceId).archived;

/** A worktree is made in the home of today, which a move or a restore may have changed. */
function followHome(state: State, workspace: WorkspaceRow): Outcome[] {
  const { id: workspaceId, path, isolation, hasWorktree } = workspace;
  const host = state.must('hosts', workspace.host);
  const dir = isolation === 'worktree' && !hasWorktree ? dirInHome(host, workspace) : workspace.dir;
  return dir === workspace.dir ? [] : [{ type: 'WorkspaceMoved', data: { workspaceId, path, dir } }];
}

export const setupWork: WorkKind = {
  due: (state, host) =>
    state
      .find('workspaces', { host, preparation: 'due', archived: false })
      .map(({ id }) => ({ id, workspaceId: id })),

  admit(state, workspaceId, admission) {
    const workspace = state.must('workspaces', workspaceId);
    const { fault, folderProblem, dir } = workspace;
    if (fault || folderProblem || writerIn(state, workspace) || isReservedBy(admission, dir)) return [];
    const moved = followHome(state, workspace);
    // The host looks at the new folder first.
    return moved.length > 0 ? moved : [{ type: 'PreparationStarted', data: { workspaceId } }];
  },

  isCalledOff: isWorkspaceArchived,
  cut: (state, { workspaceId }) => preparationCut(state.must('workspaces', workspaceId)),
};
