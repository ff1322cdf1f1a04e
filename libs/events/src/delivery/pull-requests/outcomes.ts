import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { pullRequestLink } from '../../core/workspaces/pull-request-link.js';
import { ofOperation } from '../git/outcomes.js';
import { forgeCheck, forgeProblem, pullRequestState, reviewComment, reviewDecision } from './views.js';

const ofPullRequest = ofWorkspace.extend({ url: z.string() });
const ofHead = ofPullRequest.extend({ head: z.string() });
const ofFeedback = ofWorkspace.extend({ feedbackId: z.string() });

export const pullRequestOutcomes = {
  /** `commit` is what was pushed. */
  PullRequestOpened: ofOperation.extend({ ...pullRequestLink.shape, commit: z.string().optional() }),
  /** The forge took the owner's request to merge. The new state follows once it is seen. */
  PullRequestMergeAccepted: ofOperation,
  PullRequestActingChosen: ofWorkspace.extend({ act: z.boolean() }),

  /** Its state, title, head or base. `was` is the state before, and `otherWork` keeps a merged one's workspace. */
  PullRequestChanged: ofHead.extend({
    state: pullRequestState,
    was: pullRequestState,
    title: z.string(),
    base: z.string(),
    otherWork: z.string().optional(),
    /** The workspace holds changes that were not merged. */
    isPartial: z.boolean().optional(),
  }),
  PullRequestChecksChanged: ofHead.extend({ checks: z.array(forgeCheck) }),
  /** `runId` tells a rerun from the first run. One that was cancelled, or awaits approval, is not `isVerdict`. */
  PullRequestCheckFailed: ofHead.extend({
    name: z.string(),
    runId: z.string(),
    link: z.string().nullable(),
    log: z.string(),
    isVerdict: z.boolean(),
  }),
  /** `baseCommit` is where the base stood, if it could be fetched. */
  PullRequestConflictChanged: ofHead.extend({ conflicts: z.boolean(), baseCommit: z.string().nullable() }),
  PullRequestReviewChanged: ofHead.extend({ review: reviewDecision }),
  PullRequestCommented: ofPullRequest.extend({
    threadId: z.string(),
    commentId: z.string(),
    link: z.string().nullable(),
    path: z.string().nullable(),
    line: z.int().nullable(),
    ...reviewComment.shape,
  }),
  /** A thread that was deleted counts as resolved. */
  PullRequestThreadChanged: ofPullRequest.extend({ threadId: z.string(), resolved: z.boolean() }),
  /** With null, the forge answers again. */
  PullRequestProblemChanged: ofPullRequest.extend({ problem: forgeProblem.nullable() }),

  FeedbackTaken: ofFeedback.extend({ taskId: z.string() }),
  FeedbackDismissed: ofFeedback,
  /** It went away before an agent got to it. */
  FeedbackDropped: ofFeedback,
  /** The work on it is on the forge. `reply` is what its thread is to be told. */
  FeedbackPushed: ofFeedback.extend({ changed: z.boolean(), reply: z.string().nullable() }),
  /** `error` is why no reply could be sent. */
  FeedbackAnswered: ofFeedback.extend({ error: z.string().nullable() }),
};
