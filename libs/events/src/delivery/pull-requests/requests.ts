import { z } from 'zod';
import { argument, id, text, title } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';
import { mergeMethod, operationView } from '../git/views.js';
import { forgeReference } from '../../core/workspaces/pull-request-link.js';
import { workspaceView } from '../../core/workspaces/views.js';
import { followedPullRequest, forgeQuery } from './views.js';

export const pullRequestDraft = z.strictObject({
  title: argument(title),
  body: argument(text.max(LIMITS.pullRequestBody)),
});
export type PullRequestDraft = z.infer<typeof pullRequestDraft>;

export const newPullRequest = pullRequestDraft.extend({ draft: z.boolean().optional() });
export type NewPullRequest = z.infer<typeof newPullRequest>;

export const pullRequestChange = z.strictObject({ act: z.boolean() });
export type PullRequestChange = z.infer<typeof pullRequestChange>;

export const forgeMerge = z.strictObject({
  /** The commit that the owner has seen. The forge merges no other. */
  head: z.string().regex(/^[0-9a-f]{40,64}$/, 'must be a full commit hash'),
  method: mergeMethod.optional(),
});
export type ForgeMerge = z.infer<typeof forgeMerge>;

/** With no ids, it is all that is open, less the threads in which a stranger wrote. */
export const feedbackChoice = z.strictObject({ ids: z.array(id).min(1).max(LIMITS.named).optional() });
export type FeedbackChoice = z.infer<typeof feedbackChoice>;

export const issuesQuery = forgeQuery.extend({
  label: title.describe('With commas between several, an issue must have them all.'),
});
export type IssuesQuery = z.infer<typeof issuesQuery>;

export const issueQuery = forgeQuery.extend({ issue: forgeReference });
export type IssueQuery = z.infer<typeof issueQuery>;

export const pullRequestRequests = {
  PullRequestRequested: newPullRequest.extend({ workspaceId: id }),
  PullRequestChangeRequested: pullRequestChange.extend({ workspaceId: id }),
  PullRequestMergeRequested: forgeMerge.extend({ workspaceId: id }),
  FeedbackWorkRequested: feedbackChoice.extend({ workspaceId: id }),
  FeedbackDismissalRequested: feedbackChoice.extend({ workspaceId: id }),
};

export const pullRequestResults = {
  PullRequestRequested: operationView,
  PullRequestChangeRequested: workspaceView,
  PullRequestMergeRequested: operationView,
  FeedbackWorkRequested: followedPullRequest,
  FeedbackDismissalRequested: followedPullRequest,
};
