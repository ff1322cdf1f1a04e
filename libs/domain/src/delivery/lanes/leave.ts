import {
  keepTail,
  shorten,
  type BlockReason,
  type Outcome,
  type TaskLane,
  type WorkspaceView,
} from '#events';
import type { LoopRow } from '../../automation/loop-state/projection.js';
import { blocked } from '../../automation/loops/block.js';
import { SETUP_CUT } from '../../core/workspaces/work.js';
import type { State } from '../../engine/state.js';
import type { TaskRow } from '../../proof/tasks/projection.js';
import { isClaimed, reopened, taskIds } from '../../proof/tasks/reopen.js';
import type { LandingRow } from '../landing/projection.js';
import { retired } from './assign.js';
import type { LaneRow } from '../../automation/loop-state/lanes.js';

/** A lane with the job's task that it has, how that stands on the board, and the lane's copy of it. */
export interface Assignment {
  job: LoopRow;
  lane: LoopRow;
  task: TaskRow;
  card: TaskLane;
  copy: TaskRow;
}

export const stepped = (
  { task, card }: Assignment,
  change: Partial<TaskLane>,
  iteration?: number,
): Outcome => ({
  type: 'LaneStepped',
  data: { ...taskIds(task), lane: { ...card, ...change }, iteration },
});

/** The job's task is done, by the evidence of its copy. */
export function landed(assignment: Assignment, { landed: move, commit, detail }: LandingRow): Outcome[] {
  const { lane, task, copy } = assignment;
  const { verification, evidence, why } = copy;
  const range = move && commit !== null ? { from: move.from, to: commit } : null;
  const reported: Outcome[] = verification
    ? [{ type: 'VerificationReported', data: { ...taskIds(task), verification } }]
    : [];
  return [
    ...reported,
    stepped(assignment, { stage: 'landed', detail, range }),
    {
      type: 'TaskCompleted',
      data: {
        ...taskIds(task),
        evidence: evidence ?? 'reported',
        why: why ?? undefined,
        checkRunId: null,
        tree: null,
      },
    },
    { type: 'LaneFreed', data: { workspaceId: lane.id } },
  ];
}

const whereabouts = (branch: string | null) => `That lane's work, if it did any, is on the branch ${branch}.`;

/** The task of a lane that closes before it has landed, unless another has it by now. */
export function handedBack(state: State, { id, task: ids }: LaneRow): Outcome[] {
  const task = ids && state.get('tasks', ids.jobTaskId);
  if (!task || isClaimed(task) || (task.lane && (task.lane.id !== id || task.lane.stage === 'stuck')))
    return [];
  if (task.lane?.sessionId === null) return [{ type: 'TaskPutBack', data: taskIds(task) }];
  const failure = `Its lane was closed before it had landed. ${whereabouts(state.must('workspaces', id).branch)}`;
  return [reopened(task, 'lane_closed', failure)];
}

/** Its lane holds work that cannot land, so no other task may start from there. */
export function stuck(state: State, assignment: Assignment, cause: string): Outcome[] {
  const { branch, baseBranch } = state.must('workspaces', assignment.lane.id);
  const detail = shorten(cause, 2000);
  const range =
    branch && baseBranch ? { from: `refs/heads/${baseBranch}`, to: `refs/heads/${branch}` } : null;
  return [
    reopened(assignment.task, 'stuck', `${detail} ${whereabouts(branch)}`),
    stepped(assignment, { stage: 'stuck', detail, range }),
    retired(assignment.lane),
  ];
}

export const stopsEveryLane = (reason: BlockReason | undefined): boolean =>
  reason === 'auth' || reason === 'start_failed';

/** What would stop every lane is the job's to answer for. All else is the task's. */
export function afterBlock(
  state: State,
  assignment: Assignment,
  { reason, detail }: NonNullable<LoopRow['block']>,
): Outcome[] {
  const { job } = assignment;
  if (!stopsEveryLane(reason)) return stuck(state, assignment, detail);
  return job.block ? [] : [blocked(job.id, reason, detail)];
}

/** A new lane is a new folder, so a setup that a crash interrupted is safe to run there. Any other failure blocks the job. */
export function afterFailedSetup(
  job: LoopRow,
  lane: LaneRow,
  { error, output }: NonNullable<WorkspaceView['failure']>,
): Outcome[] {
  const cause = `A lane could not be set up. ${error} ${keepTail(output, 1000)}`.trim();
  return [
    retired(lane),
    ...(error === SETUP_CUT || job.block ? [] : [blocked(job.id, 'setup_failed', cause)]),
  ];
}
