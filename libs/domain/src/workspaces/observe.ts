import type { Outcome } from '#events';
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
