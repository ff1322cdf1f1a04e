import type { Outcome } from '#events';
import { instructionsIn } from '../instructions/projection.js';
import { closedUntil, gateOf } from '../../core/quotas/gate.js';
import { ownersOpenReviews } from '../reviews/projection.js';
import { isWriter } from '../../core/sessions/projection.js';
import type { Context } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { taskCreated } from '../../proof/tasks/create.js';
import { finalizationOf, tasksOf } from '../../proof/tasks/projection.js';
import { writerIn } from '../../core/workspaces/folder.js';
import { cutTurn } from '../../core/turns/stop.js';
import { blocked } from './block.js';
import { iterationAgent, rerouteIteration } from './fallback.js';
import { hasCutReview, isApproved, queueFinalReview } from './final-review.js';
import { blockedAtIterations, blockedAtLimit, spendAt, spentLimit, turnsInFlight } from './limits.js';
import { nextTask, waitsForAnswer } from './next-task.js';
import type { LoopRow } from '../loop-state/projection.js';
import { queueIntake, queueIteration } from './queue-turn.js';
import { blockOnLostInstructions } from './react.js';
import { filledContext } from '../../core/sessions/full-context.js';
import { isRetryDue, retryTime } from '../loop-state/retry.js';
import { sideWorkOf, tendSideWork } from './side-work.js';

const STALLS_BEFORE_DIAGNOSTIC = 3;
const STALLS_BEFORE_BLOCK = 6;

const FINALIZATION = { title: 'Verify the whole job', role: 'finalization' } as const;

export interface LoopConditions {
  retryDelaysSeconds: number[];
  /** Nothing is known of their turns, so no time is counted for them. */
  offlineHosts: string[];
}

/** What a higher feature makes of a loop. Where it answers with undefined, the loop goes on as usual. */
export interface Course {
  /** Whether Reprise adds a finalization task. */
  finalizes: boolean;
  insteadOfIteration(state: State, loop: LoopRow, context: Context): Outcome[] | undefined;
  insteadOfCompletion(state: State, loop: LoopRow, context: Context): Outcome[] | undefined;
}

/** The block follows at a later step, unless these turns have finished the job after all. */
function cutAtLimit(state: State, loop: LoopRow, detail: string): Outcome[] {
  return turnsInFlight(state, loop).flatMap((turn) =>
    turn.ending ? [] : cutTurn(turn, { outcome: 'interrupted', cause: 'limit', detail }),
  );
}

function completed(state: State, { id: workspaceId, iteration, spend }: LoopRow): Outcome {
  const tasks = tasksOf(state, workspaceId);
  const checkedTasks = tasks.filter(({ evidence }) => evidence === 'checked').length;
  const { changedTests } = state.must('standards', workspaceId);
  const checkRunId = finalizationOf(state, workspaceId)?.checkRunId ?? null;
  const summary = {
    iterations: iteration,
    checkedTasks,
    reportedTasks: tasks.length - checkedTasks,
    checkRunId,
    spend,
    changedTests,
  };
  return { type: 'LoopCompleted', data: { workspaceId, summary } };
}

function scheduleRetry(
  workspaceId: string,
  { count, detail }: NonNullable<LoopRow['setback']>,
  delays: number[],
  now: string,
): Outcome {
  const retryAt = retryTime(count, delays, now);
  return retryAt === undefined
    ? blocked(workspaceId, 'retries_exhausted', `The agent failed ${count} times in a row. ${detail}`)
    : { type: 'LoopRetryScheduled', data: { workspaceId, retryAt } };
}

function iterate(state: State, loop: LoopRow, context: Context): Outcome[] {
  const { id, limits, stalls } = loop;
  if (waitsForAnswer(state, loop)) return [];
  const task = loop.phase === 'grooming' ? undefined : nextTask(state, loop);
  if (stalls >= STALLS_BEFORE_BLOCK) {
    const subject = task ? `“${task.title}”` : 'the task list';
    const cause = filledContext(loop.turn && state.must('turns', loop.turn.id).ending)
      ? 'The agent’s context filled up. Split the work, or choose a model with a larger context.'
      : (task?.failure ?? '');
    return [blocked(id, 'stalled', `${stalls} iterations made no progress on ${subject}. ${cause}`.trim())];
  }
  if (!loop.repeats && loop.iteration >= limits.maxIterations) return [blockedAtIterations(state, loop)];
  return queueIteration(state, loop, task, stalls === STALLS_BEFORE_DIAGNOSTIC, context);
}

/** A claim may be under way, any writer may yet change the tree, and a report may be waiting to be read. */
function isBusy(state: State, loop: LoopRow, now: string): boolean {
  const { id: workspaceId } = loop;
  return (
    state.must('verifiers', workspaceId).due ||
    writerIn(state, state.must('workspaces', workspaceId)) !== undefined ||
    state
      .find('sessions', { workspaceId, status: 'queued' })
      .some((session) => isWriter(session) && !closedUntil(state, gateOf(session), now)) ||
    ownersOpenReviews(state, workspaceId).length > 0 ||
    sideWorkOf(state, loop).length > 0
  );
}

function betweenTurns(
  state: State,
  loop: LoopRow,
  { retryDelaysSeconds }: LoopConditions,
  course: Course,
  context: Context,
): Outcome[] {
  const { id, setback } = loop;
  const isGrooming = loop.phase === 'grooming';
  const finalization = finalizationOf(state, id);
  const finalized = finalization?.status === 'done' && !isGrooming ? finalization : undefined;
  if (finalized && isApproved(state, loop, finalized))
    return course.insteadOfCompletion(state, loop, context) ?? [completed(state, loop)];
  if (loop.block) return [];
  if (!finalization && !isGrooming && course.finalizes)
    return [taskCreated(id, FINALIZATION, state.must('taskLists', id).total, context)];

  const lost = blockOnLostInstructions(state, id);
  if (lost.length > 0) return lost;
  const limit = spentLimit(loop, loop.spend);
  if (limit) return [blockedAtLimit(state, id, limit)];
  if (setback?.retryAt === null) return [scheduleRetry(id, setback, retryDelaysSeconds, context.now)];
  if (setback && !isRetryDue(setback.retryAt, retryDelaysSeconds[setback.count - 1], context.now)) return [];

  const pending = instructionsIn(state, id, 'pending');
  // Not queued ahead of time, since its prompt would be days old when it is sent.
  if (!finalized && iterationAgent(state, loop, context.now).waitsUntil) return [];
  if (pending.length > 0) return queueIntake(state, loop, pending, context);
  if (finalized) return queueFinalReview(state, loop, finalized, context);
  return course.insteadOfIteration(state, loop, context) ?? iterate(state, loop, context);
}

/** One step of an enabled loop: what is due now, if anything. */
export function advanceAlong(
  state: State,
  loop: LoopRow,
  conditions: LoopConditions,
  course: Course,
  context: Context,
): Outcome[] {
  const { id } = loop;
  const { host, preparation, failure, fault } = state.must('workspaces', id);
  if (!loop.enabled) return [];
  if (fault && !loop.block) return [blocked(id, 'error', `${fault.error} Retry the workspace, then resume.`)];
  const limit = conditions.offlineHosts.includes(host)
    ? undefined
    : spentLimit(loop, spendAt(state, loop, context.now));
  if (limit && turnsInFlight(state, loop).length > 0) return cutAtLimit(state, loop, limit);

  if (!loop.block) {
    if (limit && sideWorkOf(state, loop).length > 0) return [blockedAtLimit(state, id, limit)];
    const tended = [
      ...rerouteIteration(state, loop, context.now),
      ...tendSideWork(state, loop, conditions.retryDelaysSeconds, context),
    ];
    if (tended.length > 0 || loop.turn?.isOpen) return tended;
    if (preparation === 'failed')
      return [blocked(id, 'setup_failed', `${failure?.error} Retry the setup, then resume.`)];
    if (hasCutReview(state, id))
      return [
        blocked(
          id,
          'review_failed',
          'Your review was interrupted. Continue it or dismiss it, and the loop goes on.',
        ),
      ];
  }
  return loop.turn?.isOpen || isBusy(state, loop, context.now)
    ? []
    : betweenTurns(state, loop, conditions, course, context);
}
