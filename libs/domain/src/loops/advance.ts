import type { Outcome } from '#events';
import { instructionsIn } from '../instructions/projection.js';
import type { Context } from '../state/decision.js';
import type { State } from '../state/state.js';
import { taskCreated } from '../tasks/create.js';
import { finalizationOf, tasksOf } from '../tasks/projection.js';
import { writerIn } from '../turns/folder.js';
import { cutTurn } from '../turns/stop.js';
import { spendAt, spentLimit } from './limits.js';
import { nextTask, waitsForAnswer } from './next-task.js';
import type { LoopRow } from './projection.js';
import { queueIntake, queueIteration } from './queue-turn.js';
import { blocked, blockOnLostInstructions } from './react.js';

const STALLS_BEFORE_DIAGNOSTIC = 3;
const STALLS_BEFORE_BLOCK = 6;
const QUOTA_DELAYS_MINUTES = [15, 30, 60, 180, 300];

const FINALIZATION = { title: 'Verify the whole job', role: 'finalization' } as const;

export interface LoopConditions {
  retryDelaysSeconds: number[];
  /** Nothing is known of their turns, so no time is counted for them. */
  offlineHosts: string[];
}

function cutAtLimit(state: State, loop: LoopRow, turnId: string, now: string): Outcome[] {
  const turn = state.must('turns', turnId);
  const detail = turn.ending ? undefined : spentLimit(loop, spendAt(state, loop, now));
  // The block follows at the next step, unless this turn has finished the job after all.
  return detail === undefined ? [] : cutTurn(turn, { outcome: 'interrupted', cause: 'limit', detail });
}

function completed(state: State, { id: workspaceId, iteration, spend }: LoopRow): Outcome {
  const tasks = tasksOf(state, workspaceId);
  const checkedTasks = tasks.filter(({ evidence }) => evidence === 'checked').length;
  const { changedTests } = state.must('verifiers', workspaceId);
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
  { kind, count, detail }: NonNullable<LoopRow['setback']>,
  delays: number[],
  now: string,
): Outcome {
  const quotaMinutes = QUOTA_DELAYS_MINUTES[Math.min(count, QUOTA_DELAYS_MINUTES.length) - 1] ?? 0;
  const seconds = kind === 'quota' ? quotaMinutes * 60 : delays[count - 1];
  if (seconds === undefined)
    return blocked(workspaceId, 'retries_exhausted', `The agent failed ${count} times in a row. ${detail}`);
  return {
    type: 'LoopRetryScheduled',
    data: { workspaceId, retryAt: new Date(Date.parse(now) + seconds * 1000).toISOString() },
  };
}

function iterate(state: State, loop: LoopRow, context: Context): Outcome[] {
  const { id, limits, stalls } = loop;
  if (waitsForAnswer(state, loop)) return [];
  const task = loop.phase === 'grooming' ? undefined : nextTask(state, loop);
  if (stalls >= STALLS_BEFORE_BLOCK) {
    const subject = task ? `“${task.title}”` : 'the task list';
    return [
      blocked(
        id,
        'stalled',
        `${stalls} iterations made no progress on ${subject}. ${task?.failure ?? ''}`.trim(),
      ),
    ];
  }
  if (!loop.repeats && loop.iteration >= limits.maxIterations) {
    return [blocked(id, 'limit', `The iteration limit of ${limits.maxIterations} is reached.`)];
  }
  return queueIteration(state, loop, task, stalls === STALLS_BEFORE_DIAGNOSTIC, context);
}

/** One step of an enabled loop: what is due now, if anything. */
export function advanceLoop(
  state: State,
  loop: LoopRow,
  conditions: LoopConditions,
  context: Context,
): Outcome[] {
  const { id, setback } = loop;
  const workspace = state.must('workspaces', id);
  if (!loop.enabled) return [];
  if (loop.turn?.isOpen)
    return conditions.offlineHosts.includes(workspace.host)
      ? []
      : cutAtLimit(state, loop, loop.turn.id, context.now);
  if (workspace.preparation === 'failed' && !loop.block)
    return [blocked(id, 'setup_failed', `${workspace.failure?.error} Retry the setup, then resume.`)];

  // A claim may be under way, and any writer may yet change the tree.
  if (state.must('verifiers', id).due || writerIn(state, workspace)) return [];
  const finalization = finalizationOf(state, id);
  if (finalization?.status === 'done' && loop.phase !== 'grooming') return [completed(state, loop)];
  if (loop.block) return [];
  if (!finalization && loop.phase !== 'grooming')
    return [taskCreated(id, FINALIZATION, state.must('taskLists', id).total, context)];

  const lost = blockOnLostInstructions(state, id);
  if (lost.length > 0) return lost;
  const limit = spentLimit(loop, loop.spend);
  if (limit) return [blocked(id, 'limit', limit)];
  if (setback?.retryAt === null)
    return [scheduleRetry(id, setback, conditions.retryDelaysSeconds, context.now)];
  if (setback && setback.retryAt > context.now) return [];

  const pending = instructionsIn(state, id, 'pending');
  return pending.length > 0 ? queueIntake(state, loop, pending, context) : iterate(state, loop, context);
}

/** When the loop next needs a step that no event will prompt, in epoch milliseconds. */
export function nextDeadline(state: State, loop: LoopRow, now: string): number {
  const waitMs = loop.turn?.isOpen
    ? (loop.limits.maxHours * 3600 - spendAt(state, loop, now).agentSeconds) * 1000
    : Date.parse(loop.setback?.retryAt ?? now) - Date.parse(now);
  return waitMs > 0 ? Date.parse(now) + Math.max(waitMs, 50) : Infinity;
}
