import { DEFAULT_LOOP_LIMITS, LIMITS, type Outcome } from '#events';
import type { Context } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { taskCreated } from '../../proof/tasks/create.js';
import { taskIds } from '../../proof/tasks/reopen.js';
import { operationQueued } from '../git/queue.js';
import { feedbackIds, feedbackOf, type FeedbackRow } from './feedback.js';
import type { PullRequestRow } from './projection.js';
import { taskFor } from './prompts.js';
import { feedbackIn } from './views.js';
import { clockWentBack } from '../../engine/clock.js';

/** A check that never ends must not hold up the fix of another for ever. */
const WAIT_FOR_OTHER_CHECKS_MS = 15 * 60_000;

/** `isAhead` allows commits that are not pushed, which are then the loop's own. */
export function pullQueued(state: State, workspaceId: string, isAhead: boolean, context: Context): Outcome {
  const { pushed = null } = state.get('pullRequests', workspaceId) ?? {};
  return operationQueued(
    workspaceId,
    { kind: 'update', from: 'remote', automatic: { pushed, isAhead } },
    context,
  );
}

/** A job that does not push has the folder, and its work is not for this pull request. */
export function hasOtherJob(state: State, workspaceId: string): boolean {
  const loop = state.get('loops', workspaceId);
  return loop?.enabled === true && loop.pullRequest === null;
}

/** The job goes on with its baseline, its limits and what it has spent, from the pull request's head. */
function loopStarted(state: State, workspaceId: string, context: Context): Outcome[] {
  const last = state.get('loops', workspaceId);
  if (last?.enabled) return [];
  const { goal = null, fallback = null, finalReview = null, limits = DEFAULT_LOOP_LIMITS } = last ?? {};
  const job = { goal, fallback, finalReview, limits, brainstormModel: null, pullRequest: {} };
  const { baseline } = state.must('standards', workspaceId);
  return [
    {
      type: 'LoopEnabled',
      data: { workspaceId, ...job, continues: last !== undefined, groomed: true, followsUp: true },
    },
    pullQueued(state, workspaceId, Boolean(last?.pullRequest && !last.summary), context),
    { type: 'ChecksQueued', data: { workspaceId, baseline: !baseline?.tree } },
  ];
}

const taskOf = (state: State, { round }: FeedbackRow) =>
  round?.stage === 'working' && round.taskId !== null ? state.get('tasks', round.taskId) : undefined;

/** Makes a task of each, unless a stopped loop has left one, and sees that a loop works on them. */
export function takeFeedback(
  state: State,
  pullRequest: PullRequestRow,
  rows: FeedbackRow[],
  context: Context,
): Outcome[] {
  const { id } = pullRequest;
  let { total } = state.must('taskLists', id);
  const taken = rows.flatMap((row): Outcome[] => {
    const left = row.round?.occurrence === row.occurrence ? taskOf(state, row) : undefined;
    if (left) return [{ type: 'FeedbackTaken', data: { ...feedbackIds(row), taskId: left.id } }];
    if (total >= LIMITS.tasks) return [];
    const created = taskCreated(id, taskFor(row), total++, context);
    return [created, { type: 'FeedbackTaken', data: { ...feedbackIds(row), taskId: created.data.taskId } }];
  });
  return taken.length > 0 ? [...taken, ...loopStarted(state, id, context)] : [];
}

/** A rerun has passed, or the thread was resolved, before an agent got to it. */
function dropMootTasks(state: State, { id, checks }: PullRequestRow): Outcome[] {
  const { turn } = state.get('loops', id) ?? {};
  const isPending = checks.length === 0 || checks.some(({ status }) => status === 'pending');
  return feedbackOf(state, id).flatMap((row): Outcome[] => {
    const task = row.stands || (row.kind === 'check' && isPending) ? undefined : taskOf(state, row);
    return task?.status === 'pending' && turn?.taskId !== task.id
      ? [
          { type: 'FeedbackDropped', data: feedbackIds(row) },
          { type: 'TaskDeleted', data: { ...taskIds(task), role: task.role } },
        ]
      : [];
  });
}

/** After a look at the forge. What that look was the first to see waits for the next, in case a rerun or more comments follow. */
export function actOnFeedback(state: State, workspaceId: string, context: Context): Outcome[] {
  const pullRequest = state.get('pullRequests', workspaceId);
  if (!pullRequest?.isFollowed || hasOtherJob(state, workspaceId)) return [];
  const areChecksRunning = pullRequest.checks.some(({ status }) => status === 'pending');
  const isDue = ({ kind, seenAt }: FeedbackRow) =>
    clockWentBack(seenAt, context.now) ||
    Date.parse(context.now) - Date.parse(seenAt) >
      (kind === 'check' && areChecksRunning ? WAIT_FOR_OTHER_CHECKS_MS : 0);
  const moot = dropMootTasks(state, pullRequest);
  return moot.length > 0
    ? moot
    : takeFeedback(state, pullRequest, feedbackIn(state, workspaceId, 'waiting').filter(isDue), context);
}
