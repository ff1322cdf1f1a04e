import type { Outcome } from '#events';
import type { State } from '../../engine/state.js';
import { isReservedBy, type WorkKind } from '../work/kind.js';
import type { WorkRow } from '../work/projection.js';
import { writerIn } from './folder.js';
import type { WorkspaceRow } from './projection.js';

/** Reprise's own steps are safe to repeat. The owner's setup command may not be, so they decide. */
export function preparationCut({ id: workspaceId, recipe, hasWorktree, isolation }: WorkspaceRow): Outcome {
  const setupMayHaveRun = recipe.setup !== null && (hasWorktree || isolation === 'none');
  return setupMayHaveRun
    ? {
        type: 'PreparationFailed',
        data: { workspaceId, error: 'The setup command was cut short.', output: '' },
      }
    : { type: 'PreparationRequeued', data: { workspaceId } };
}

export const isWorkspaceArchived = (state: State, { workspaceId }: WorkRow): boolean =>
  state.must('workspaces', workspaceId).archived;

export const setupWork: WorkKind = {
  due: (state, host) =>
    state
      .find('workspaces', { host, preparation: 'due', archived: false })
      .map(({ id }) => ({ id, workspaceId: id })),

  admit(state, workspaceId, admission) {
    const workspace = state.must('workspaces', workspaceId);
    const mustWait = workspace.fault || writerIn(state, workspace) || isReservedBy(admission, workspace.dir);
    return mustWait ? [] : [{ type: 'PreparationStarted', data: { workspaceId } }];
  },

  isCalledOff: isWorkspaceArchived,
  cut: (state, { workspaceId }) => preparationCut(state.must('workspaces', workspaceId)),
};
