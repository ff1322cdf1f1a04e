import type { Outcome, TaskClaim, Verification } from '#events';
import { writerIn } from '../../core/workspaces/folder.js';
import { refuse, type Refusal } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { taskRulesOf, type TaskRow } from './projection.js';
import { isClaimed, taskIds } from './reopen.js';

export const hasUnpassedCheck = (verification: Verification | undefined): boolean =>
  verification?.checks.some(({ status }) => status !== 'passed') ?? false;

function isFinalizationBlocked(state: State, workspaceId: string): boolean {
  const { total, done, rules } = state.must('taskLists', workspaceId);
  return done < total - 1 || rules.isOutOfDate;
}

/** The one rule behind "done", by HTTP, MCP or NATS. */
export function claimTask(
  state: State,
  task: TaskRow,
  { verification, commit }: TaskClaim,
): Outcome[] | Refusal {
  if (isClaimed(task)) return [];
  const { workspaceId } = task;
  const { isStrict } = taskRulesOf(state, workspaceId);
  if (isStrict && !verification) return refuse('verification_required');
  if (hasUnpassedCheck(verification)) return refuse('verification_failed');
  if (task.role === 'finalization' && isFinalizationBlocked(state, workspaceId))
    return refuse('finalization_blocked');

  const reported: Outcome[] = verification
    ? [{ type: 'VerificationReported', data: { ...taskIds(task), verification } }]
    : [];
  const workspace = state.must('workspaces', workspaceId);
  const { checks, protectedPaths } = workspace.recipe;
  if (checks.length > 0 || commit !== undefined || (isStrict && protectedPaths.length > 0)) {
    return [
      ...reported,
      { type: 'TaskClaimed', data: { ...taskIds(task), commit: commit ?? null } },
      { type: 'ChecksQueued', data: { workspaceId, baseline: false } },
    ];
  }
  const tree = writerIn(state, workspace) ? null : state.must('savedTrees', workspaceId).current;
  return [
    ...reported,
    { type: 'TaskCompleted', data: { ...taskIds(task), evidence: 'reported', checkRunId: null, tree } },
  ];
}
