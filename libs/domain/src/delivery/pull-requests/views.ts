import { counted, type FeedbackView, type FollowedPullRequest } from '#events';
import type { State } from '../../engine/state.js';
import { feedbackOf, titleOf, type FeedbackRow } from './feedback.js';
import { isOpen, type PullRequestRow } from './projection.js';
import { tasksOf } from '../../proof/tasks/projection.js';

const MAX_ROUNDS = 3;
const SHOWN = 50;

/** Why it starts no agent by itself. */
function whyHeld(
  state: State,
  { workspaceId, kind, round, rounds, occurrence, trustedOccurrence }: FeedbackRow,
) {
  const loop = state.get('loops', workspaceId);
  if (round?.stage === 'working') return 'Its loop was stopped before the work was pushed.';
  if (round?.occurrence === occurrence) return 'The agent changed nothing, so there was nothing to push.';
  if (trustedOccurrence === null)
    return kind === 'thread'
      ? 'Someone who is not known to have write access wrote in it. Read it before you hand it over.'
      : 'It was cancelled, or awaits an approval. Run it again on the forge.';
  if (rounds >= MAX_ROUNDS) return `It is still there after ${counted(rounds, 'round')} with the agent.`;
  if (!state.must('workspaces', workspaceId).actsOnPullRequest) return null;
  if (loop?.stopReason) return 'The loop was stopped, so nothing starts by itself.';
  const hasOtherTasks =
    !loop?.enabled &&
    tasksOf(state, workspaceId).some(({ role, status }) => role === 'work' && status !== 'done');
  return hasOtherTasks
    ? 'The workspace has other open tasks, which would be worked on and pushed too.'
    : undefined;
}

/** Undefined for what is dealt with. */
function standingOf(state: State, row: FeedbackRow): Pick<FeedbackView, 'status' | 'detail'> | undefined {
  const { round, stands, occurrence, workspaceId } = row;
  const loop = state.get('loops', workspaceId);
  if (round?.stage === 'answering') return { status: 'answering', detail: null };
  if (round?.stage === 'working' && loop?.enabled && loop.pullRequest)
    return { status: 'working', detail: null };
  const isSettled =
    round?.occurrence === occurrence && (round.stage === 'done' || round.stage === 'dismissed');
  if (!stands || isSettled || occurrence === '') return undefined;
  const detail = whyHeld(state, row);
  return detail === undefined ? { status: 'waiting', detail: null } : { status: 'open', detail };
}

export function feedbackIn(
  state: State,
  workspaceId: string,
  ...statuses: FeedbackView['status'][]
): FeedbackRow[] {
  return feedbackOf(state, workspaceId).filter((row) =>
    statuses.some((status) => standingOf(state, row)?.status === status),
  );
}

/** While a loop is on, its next push may well settle what is open. */
export function pullRequestNeedsOwner(state: State, workspaceId: string): boolean {
  const pullRequest = state.get('pullRequests', workspaceId);
  if (!pullRequest?.isFollowed) return false;
  if (pullRequest.problem?.needsOwner) return true;
  if (state.get('loops', workspaceId)?.enabled) return false;
  const isCheckInHand = feedbackIn(state, workspaceId, 'waiting').some(({ kind }) => kind === 'check');
  return feedbackIn(state, workspaceId, 'open').some(({ kind }) => kind !== 'check' || !isCheckInHand);
}

function feedbackViewOf(state: State, row: FeedbackRow): FeedbackView[] {
  const { id, position: number, kind, url, log, comments, rounds, round, hasStranger } = row;
  const standing = standingOf(state, row);
  return standing
    ? [
        {
          id,
          number,
          kind,
          hasStranger,
          title: titleOf(row),
          url,
          log,
          comments,
          rounds,
          taskId: round?.taskId ?? null,
          ...standing,
        },
      ]
    : [];
}

export function followedViewOf(state: State, pullRequest: PullRequestRow): FollowedPullRequest {
  const { id, position: _, host, isFollowed, pushed, replaced, endsJob, newsAt, ...seen } = pullRequest;
  const feedback = isOpen(pullRequest)
    ? feedbackOf(state, id).flatMap((row) => feedbackViewOf(state, row))
    : [];
  return { ...seen, feedback: feedback.slice(0, SHOWN), needsOwner: pullRequestNeedsOwner(state, id) };
}
