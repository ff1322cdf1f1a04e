import { openOperations } from '../git/projection.js';
import { refuse, type Refusal } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';

/** Nothing may wake a workspace whose folder is about to go. */
export function refuseWhileRemoving(state: State, workspaceId: string): Refusal | undefined {
  const kinds = openOperations(state, workspaceId).map(({ action }) => action.kind);
  if (kinds.includes('delete')) return refuse('workspace_deleting');
  return kinds.includes('purge') ? refuse('workspace_purged') : undefined;
}
