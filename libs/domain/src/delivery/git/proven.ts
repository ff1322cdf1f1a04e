import { keepTail } from '#events';
import { lastRunOf } from '../../automation/loop-state/last-run.js';
import type { State } from '../../engine/state.js';
import { failedOutputs } from '../../proof/checks/describe.js';
import { checkFault, protectedFault } from '../../proof/checks/verdict.js';

/** Why committing what is left can fail that lies in the agent's folder. */
export const FAULTS_IN_FOLDER = [
  'proof_stale',
  'merge_conflict',
  'conflict_markers',
  'branch_not_checked_out',
];

/** Whether a run of the checks has anything to look at. */
export function hasRules(state: State, workspaceId: string): boolean {
  const { checks, protectedPaths } = state.must('workspaces', workspaceId).recipe;
  return checks.length + protectedPaths.length > 0;
}

/** The files on which the last run of the checks held, or why it did not. */
export function provenFiles(
  state: State,
  workspaceId: string,
): { tree: string | null } | { failure: string; output: string } {
  const run = hasRules(state, workspaceId) ? lastRunOf(state, workspaceId) : undefined;
  const { passed } = state.must('standards', workspaceId);
  const fault =
    run &&
    (protectedFault(run) ?? checkFault(run, ({ command, taskId }) => !taskId && passed.includes(command)));
  return fault
    ? { failure: fault.failure, output: keepTail(failedOutputs(state, run.id).join('\n\n'), 12_000) }
    : { tree: run?.treeAfter ?? null };
}
