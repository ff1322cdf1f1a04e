import type { Outcome, TaskClaim, Verification } from '#events';
import { unsettledInstructions } from '../instructions/projection.js';
import { hasLoopOn } from '../loops/enabled.js';
import { refuse, type Refusal } from '../state/decision.js';
import type { State } from '../state/state.js';
import { writerIn } from '../turns/folder.js';
import type { TaskRow } from './projection.js';
import { isClaimed, taskIds } from './reopen.js';

export const hasUnpassedCheck = (verification: Verification | undefined): boolean =>
  verification?.checks.some(({ status }) => status !== 'passed') ?? false;

function isFinalizationBlocked(state: State, workspaceId: string): boolean {
  const { total, done } = state.must('taskLists', workspaceId);
  return done < total - 1 || unsettledInstructions(state, workspaceId).length > 0;
}

/** The one rule behind "done", by HTTP, MCP or NATS. */
export function claimTask(
  state: State,
  task: TaskRow,
  { verification, commit }: TaskClaim,
): Outcome[] | Refusal {
  if (isClaimed(task)) return [];
  const { workspaceId } = task;
  const isLoopOn = hasLoopOn(state, workspaceId);
  if (isLoopOn && !verification) return refuse('verification_required');
  if (hasUnpassedCheck(verification)) return refuse('verification_failed');
  if (task.role === 'finalization' && isFinalizationBlocked(state, workspaceId))
    return refuse('finalization_blocked');

  const reported: Outcome[] = verification
    ? [{ type: 'VerificationReported', data: { ...taskIds(task), verification } }]
    : [];
  const workspace = state.must('workspaces', workspaceId);
  const { checks, protectedPaths } = workspace.recipe;
  if (checks.length > 0 || commit !== undefined || (isLoopOn && protectedPaths.length > 0)) {
    return [
      ...reported,
      { type: 'TaskClaimed', data: { ...taskIds(task), commit: commit ?? null } },
      { type: 'ChecksQueued', data: { workspaceId, baseline: false } },
    ];
  }
  const tree = writerIn(state, workspace) ? null : state.must('verifiers', workspaceId).tree;
  return [
    ...reported,
    { type: 'TaskCompleted', data: { ...taskIds(task), evidence: 'reported', checkRunId: null, tree } },
  ];
}
