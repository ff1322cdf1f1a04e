import type { Outcome } from '#events';
import { busyLanesOf, type LaneRow } from '../../automation/loop-state/lanes.js';
import type { LoopRow } from '../../automation/loop-state/projection.js';
import { advanceAlong, type Course, type LoopConditions } from '../../automation/loops/advance.js';
import { blocked } from '../../automation/loops/block.js';
import { spentLimit } from '../../automation/loops/limits.js';
import { sideWorkOf } from '../../automation/loops/side-work.js';
import { fingerprint } from '../../core/workspaces/decide.js';
import type { Context } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { tasksOf } from '../../proof/tasks/projection.js';
import { lastOperationOf, liveOperations } from '../git/projection.js';
import { landingSince } from '../landing/automatic.js';
import { retired } from './assign.js';
import { followJob } from './follow-job.js';
import { jobCourse } from './job-course.js';
import { afterBlock, afterFailedSetup, landed, stepped, stuck, type Assignment } from './leave.js';
import { holdUpIn, stageOf } from './stage.js';

/** Undefined once the owner has deleted the task, or has taken it from the lane in another way. */
function assignmentOf(state: State, lane: LoopRow, { jobId, task: ids }: LaneRow): Assignment | undefined {
  const [task, copy] = ids ? [state.get('tasks', ids.jobTaskId), state.get('tasks', ids.ownTaskId)] : [];
  if (!copy || task?.status !== 'in_progress' || task.lane?.id !== lane.id) return undefined;
  return { job: state.must('loops', jobId), lane, task, card: task.lane, copy };
}

function land(state: State, assignment: Assignment, context: Context): Outcome[] {
  const { id } = assignment.lane;
  const landing = landingSince(
    state,
    id,
    Math.max(...tasksOf(state, id).map(({ doneAt }) => doneAt)),
    context,
  );
  if (Array.isArray(landing)) return landing;
  if (landing.status === 'failed') return stuck(state, assignment, `It could not land. ${landing.detail}`);
  return landing.status === 'landed' ? landed(assignment, landing) : [];
}

const maySpend = (job: LoopRow) => !job.block && !spentLimit(job, job.spend);

/** The job's limits and its number of lanes hold for every iteration. */
function mayIterate(state: State, { job, lane }: Assignment): boolean {
  const atWork = busyLanesOf(state, job.id).filter(({ id }) => state.must('loops', id).turn?.isOpen);
  const hasIterations = lane.repeats || job.iteration < job.limits.maxIterations;
  return maySpend(job) && hasIterations && atWork.length < (job.parallel ?? 0);
}

function laneCourse(assignment: Assignment): Course {
  return {
    finalizes: false,
    insteadOfCompletion: (state, _, context) => land(state, assignment, context),
    insteadOfIteration(state, { id }, context) {
      const { done, total } = state.must('taskLists', id);
      if (done === total) return land(state, assignment, context);
      return liveOperations(state, id).length === 0 && mayIterate(state, assignment) ? undefined : [];
    },
  };
}

/** Without the update it would lack what its task depends on. */
function hasMissedUpdate(state: State, id: string): boolean {
  const last = lastOperationOf(state, id);
  return last?.action.kind === 'catchUp' && last.status === 'failed';
}

function advanceLane(
  state: State,
  lane: LoopRow,
  row: LaneRow,
  conditions: LoopConditions,
  context: Context,
): Outcome[] {
  if (!lane.enabled) return [];
  const { failure, fault } = state.must('workspaces', lane.id);
  if (failure) return afterFailedSetup(state.must('loops', row.jobId), row, failure);
  if (!row.task)
    return fault
      ? [retired(row), blocked(row.jobId, 'error', `A lane hit an internal error. ${fault.error}`)]
      : [];
  const assignment = assignmentOf(state, lane, row);
  if (!assignment || hasMissedUpdate(state, lane.id)) return [retired(lane)];
  const { job, task, card, copy } = assignment;
  if (lane.block) return afterBlock(state, assignment, lane.block);
  const changes = followJob(state, lane, job, task, copy);
  if (changes.length > 0) return changes;
  const now = { stage: stageOf(state, row), detail: holdUpIn(state, row) };
  const shown = fingerprint({ ...card, ...now }) === fingerprint(card) ? [] : [stepped(assignment, now)];
  // Its sub-agents would be continued as often as the job cuts them.
  if (!maySpend(job) && sideWorkOf(state, lane).length > 0) return shown;
  const outcomes = advanceAlong(state, lane, conditions, laneCourse(assignment), context);
  const turn = outcomes.find((outcome) => outcome.type === 'LoopTurnQueued');
  if (!turn) return [...shown, ...outcomes];
  const { sessionId } = turn.data;
  return [
    ...outcomes,
    stepped(assignment, { ...now, stage: 'working', sessionId }, job.iteration + Number(!lane.repeats)),
  ];
}

/** One step of an enabled loop, a job's or a lane's: what is due now, if anything. */
export function advanceLoop(
  state: State,
  loop: LoopRow,
  conditions: LoopConditions,
  context: Context,
): Outcome[] {
  const lane = state.get('lanes', loop.id);
  return lane
    ? advanceLane(state, loop, lane, conditions, context)
    : advanceAlong(state, loop, conditions, jobCourse, context);
}
