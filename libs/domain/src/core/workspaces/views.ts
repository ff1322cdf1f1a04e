import type { WorkspaceView } from '#events';
import { removalChoicesOf } from './removal-choices.js';
import type { WorkspaceRow } from './projection.js';
import { withDefaults } from './recipe.js';

const STATUS = { due: 'preparing', running: 'preparing', done: 'ready', failed: 'failed' } as const;

export function workspaceStatus(workspace: WorkspaceRow): WorkspaceView['status'] {
  if (workspace.purged) return 'purged';
  if (workspace.archived) return 'archived';
  return workspace.folderProblem ? 'unavailable' : STATUS[workspace.preparation];
}

export function workspaceViewOf(workspace: WorkspaceRow): WorkspaceView {
  const { position, preparation, preparationAttempt, hasWorktree, hasSurvivors, archived, ...rest } =
    workspace;
  const { baseCommit, sessionCount, recipe, purged, saved, lastRewind, mayBeNested, ...others } = rest;
  const {
    hasFault,
    hasFolderProblem,
    hasPorts,
    sandboxAt,
    ruleWarnings,
    existingBranch,
    milestone,
    ...shown
  } = others;
  return {
    ...shown,
    ...withDefaults(recipe),
    warnings: [...workspace.warnings, ...ruleWarnings],
    status: workspaceStatus(workspace),
    canUndoRewind: lastRewind !== null,
    undoWouldRedo: lastRewind?.wasUndo ?? false,
    removalChoices: removalChoicesOf(workspace),
  };
}
