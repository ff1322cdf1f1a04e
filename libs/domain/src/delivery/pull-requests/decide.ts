import type { FeedbackChoice, FeedbackView, FollowedPullRequest, Outcome } from '#events';
import { acceptWithWorkspace } from '../../core/workspaces/decide.js';
import { accept, refuse, type Decision, type Deciders, type Refusal } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { queueOperation } from '../git/queue.js';
import { hasOtherJob, takeFeedback } from './act.js';
import { feedbackIds, type FeedbackRow } from './feedback.js';
import { isOpen, type PullRequestRow } from './projection.js';
import { feedbackIn, followedViewOf } from './views.js';

function followedIn(state: State, workspaceId: string): PullRequestRow | Refusal {
  const pullRequest = state.get('pullRequests', workspaceId);
  if (!pullRequest) return refuse('pull_request_not_found');
  if (!isOpen(pullRequest)) return refuse('pull_request_ended');
  return pullRequest.isFollowed ? pullRequest : refuse('workspace_archived');
}

function withFeedback(
  state: State,
  { workspaceId, ids }: FeedbackChoice & { workspaceId: string },
  statuses: FeedbackView['status'][],
  decide: (rows: FeedbackRow[], pullRequest: PullRequestRow) => Outcome[],
): Decision<FollowedPullRequest> {
  const pullRequest = followedIn(state, workspaceId);
  if ('ok' in pullRequest) return pullRequest;
  const rows = feedbackIn(state, workspaceId, ...statuses).filter(
    ({ id, hasStranger }) => ids?.includes(id) ?? !hasStranger,
  );
  if (rows.length < (ids ? new Set(ids).size : 1)) return refuse('feedback_not_found');
  return accept(decide(rows, pullRequest), (after) =>
    followedViewOf(after, after.must('pullRequests', workspaceId)),
  );
}

const NO_BRANCH = 'An agent works on a pull request only in a workspace with a worktree of its own.';

export const pullRequestDeciders: Deciders = {
  PullRequestRequested: (state, { workspaceId, draft = false, ...text }, context) =>
    queueOperation(state, workspaceId, { kind: 'pullRequest', draft, ...text }, context),

  PullRequestChangeRequested(state, data) {
    const { id, isolation, actsOnPullRequest } = state.must('workspaces', data.workspaceId);
    if (data.act && isolation === 'none') return refuse('not_a_worktree', NO_BRANCH);
    return acceptWithWorkspace(
      id,
      data.act === actsOnPullRequest ? [] : [{ type: 'PullRequestActingChosen', data }],
    );
  },

  PullRequestMergeRequested(state, { workspaceId, head, method = 'merge' }, context) {
    const pullRequest = followedIn(state, workspaceId);
    if ('ok' in pullRequest) return pullRequest;
    if (method === 'rebase' && pullRequest.program === 'glab')
      return refuse(
        'invalid_request',
        'method: on GitLab, the project’s settings say whether a merge rebases.',
      );
    return queueOperation(state, workspaceId, { kind: 'forgeMerge', head, method }, context);
  },

  FeedbackWorkRequested(state, request, context) {
    if (state.must('workspaces', request.workspaceId).isolation === 'none')
      return refuse('not_a_worktree', NO_BRANCH);
    if (hasOtherJob(state, request.workspaceId)) return refuse('feedback_during_job');
    return withFeedback(state, request, ['open', 'waiting'], (rows, pullRequest) =>
      takeFeedback(state, pullRequest, rows, context),
    );
  },

  FeedbackDismissalRequested: (state, request) =>
    withFeedback(state, request, ['open', 'waiting', 'answering'], (rows) =>
      rows.map((row) => ({ type: 'FeedbackDismissed', data: feedbackIds(row) })),
    ),
};
