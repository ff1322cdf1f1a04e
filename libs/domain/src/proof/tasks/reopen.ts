import type { Outcome, ReopenCause } from '#events';
import type { State } from '../../engine/state.js';
import { finalizationOf, type TaskRow } from './projection.js';

export const taskIds = ({ workspaceId, id }: TaskRow) => ({ workspaceId, taskId: id });

export const isClaimed = ({ status }: TaskRow): boolean => status === 'done' || status === 'verifying';

export function reopened(
  task: TaskRow,
  cause: ReopenCause,
  failure: string | null = null,
  checkRunId: string | null = null,
): Outcome {
  return { type: 'TaskReopened', data: { ...taskIds(task), cause, failure, checkRunId } };
}

export function finalizationReopened(state: State, workspaceId: string, cause: ReopenCause): Outcome[] {
  const finalization = finalizationOf(state, workspaceId);
  return finalization && isClaimed(finalization) ? [reopened(finalization, cause)] : [];
}
