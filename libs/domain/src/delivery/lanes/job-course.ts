import type { Outcome } from '#events';
import { busyLanesOf, lanesOf, type LaneRow } from '../../automation/loop-state/lanes.js';
import type { LoopRow } from '../../automation/loop-state/projection.js';
import type { Course } from '../../automation/loops/advance.js';
import { blocked } from '../../automation/loops/block.js';
import { blockedAtIterations, turnsInFlight } from '../../automation/loops/limits.js';
import { waitsForAnswer } from '../../automation/loops/next-task.js';
import type { Context } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { finalizationOf, type TaskRow } from '../../proof/tasks/projection.js';
import { landingSince } from '../landing/automatic.js';
import { assigned, isUsable, laneOpened } from './assign.js';
import { accountOf, backlogOf } from './backlog.js';
import { stageOf } from './stage.js';
import { lastRunOf } from '../../automation/loop-state/last-run.js';
import { lastOperationOf, liveOperations } from '../git/projection.js';
import { operationQueued } from '../git/queue.js';
import { publish } from '../pull-requests/publish.js';

/** Lanes begin from the branch, and could not land over what a setup, a check or an agent left in the job's folder. */
function sweepFirst(state: State, { id, turn }: LoopRow, context: Context): Outcome[] | undefined {
  if (liveOperations(state, id).length > 0) return [];
  const last = lastOperationOf(state, id);
  const writtenAt = Math.max(
    lastRunOf(state, id)?.position ?? 0,
    turn ? state.must('turns', turn.id).position : 0,
  );
  const isSwept = last?.action.kind === 'sweep' && last.position > writtenAt;
  return isSwept ? undefined : [operationQueued(id, { kind: 'sweep' }, context)];
}

/** Its first agent has yet to get going, which a spare lane's setup would only slow down. */
function isStarting(state: State, { id, task }: LaneRow): boolean {
  const { turn, iteration } = state.must('loops', id);
  return (
    task !== null && iteration <= 1 && (!turn || (turn.isOpen && !state.must('turns', turn.id).prompted))
  );
}

/**
 * A task that is landing, or waits for an answer, leaves its place to the next. So once every place is taken,
 * as many lanes again are set up for the tasks that are ready.
 */
function handOut(
  state: State,
  job: LoopRow,
  parallel: number,
  ready: TaskRow[],
  context: Context,
): Outcome[] {
  const lanes = lanesOf(state, job.id).filter(({ id }) => !waitsForAnswer(state, state.must('loops', id)));
  const free = lanes.filter(({ task }) => !task);
  const places = Math.max(
    0,
    parallel - lanes.filter((lane) => lane.task && stageOf(state, lane) !== 'landing').length,
  );
  const usable = free.filter((lane) => isUsable(state, lane)).slice(0, places);
  const starts = usable.flatMap((lane, at) => (ready[at] ? assigned(state, lane, ready[at], context) : []));
  const lacking = Math.min(
    Math.min(ready.length, places || parallel) - free.length,
    2 * parallel - lanes.length,
  );
  if (starts.length > 0 || lacking <= 0 || (places === 0 && lanes.some((lane) => isStarting(state, lane))))
    return starts;
  const made = state.find('workspaces', { jobId: job.id }).length;
  return Array.from({ length: lacking }, (_, at) => laneOpened(state, job, made + at + 1, context)).flat();
}

function inLanes(state: State, job: LoopRow, parallel: number, context: Context): Outcome[] | undefined {
  const busy = busyLanesOf(state, job.id);
  const { ready, stuck } = backlogOf(state, job.id);
  if (busy.length + ready.length === 0)
    return stuck.length > 0 ? [blocked(job.id, 'stuck', accountOf(state, job.id))] : undefined;
  if (job.iteration >= job.limits.maxIterations) {
    const goesOn =
      turnsInFlight(state, job).length > 0 || busy.some((lane) => stageOf(state, lane) !== 'working');
    return goesOn ? [] : [blockedAtIterations(state, job)];
  }
  return sweepFirst(state, job, context) ?? handOut(state, job, parallel, ready, context);
}

/** A job may hand its tasks to lanes, and may have to land or be pushed before it is complete. */
export const jobCourse: Course = {
  finalizes: true,
  insteadOfIteration: (state, job, context) =>
    job.parallel === null || job.phase === 'grooming'
      ? undefined
      : inLanes(state, job, job.parallel, context),

  insteadOfCompletion(state, job, context) {
    const { id, land, block } = job;
    if (job.pullRequest) return publish(state, job, context);
    if (!land) return undefined;
    const landing = landingSince(state, id, finalizationOf(state, id)?.doneAt ?? 0, context);
    if (Array.isArray(landing)) return block ? [] : landing;
    if (landing.status === 'landed') return undefined;
    const isNews = landing.status === 'failed' && !block;
    return isNews
      ? [blocked(id, 'landing_failed', `The job could not land on ${landing.into}. ${landing.detail}`)]
      : [];
  },
};
