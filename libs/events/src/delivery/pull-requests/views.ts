import { z } from 'zod';
import { forgeProgram, issueLink, pullRequestLink } from '../../core/workspaces/pull-request-link.js';
import { name, path, time } from '../../engine/fields.js';

export const pullRequestState = z.enum(['open', 'draft', 'merged', 'closed']);
const check = z.object({ name: z.string(), status: z.enum(['pending', 'passed', 'failed', 'skipped']) });

export const pullRequestView = pullRequestLink.extend({
  title: z.string(),
  state: pullRequestState,
  checks: z.array(check),
});
export type PullRequestView = z.infer<typeof pullRequestView>;

export const forgeCheck = check.extend({ url: z.string().nullable() });
export type ForgeCheck = z.infer<typeof forgeCheck>;

export const reviewDecision = z.enum(['approved', 'changes_requested']).nullable();

export const reviewComment = z.object({
  author: z.string(),
  /** Its author has write access, or is one of `reviewBots`. */
  isTrusted: z.boolean(),
  /** It is a reply by Reprise. */
  isOwn: z.boolean(),
  text: z.string(),
});
export type ReviewComment = z.infer<typeof reviewComment>;

/** Why the forge could not be asked. */
export const forgeProblem = z.object({
  code: z.enum(['signed_out', 'rate_limited', 'unreachable', 'refused']),
  /** It says what to do. */
  detail: z.string(),
  /** When a rate limit ends. */
  retryAt: time.nullable(),
  needsOwner: z.boolean(),
});
export type ForgeProblem = z.infer<typeof forgeProblem>;

/** What stands in the way of a merge: a failed check, an unresolved thread, or a conflict with the base. */
export const feedbackView = z.object({
  id: z.string(),
  /** For typing. It stays the same. */
  number: z.int(),
  kind: z.enum(['check', 'thread', 'conflict']),
  /** Someone who is not known to have write access wrote in the thread. */
  hasStranger: z.boolean(),
  title: z.string(),
  url: z.string().nullable(),
  /** The useful end of a check's log. */
  log: z.string(),
  /** A thread's first comment and its latest. */
  comments: z.array(reviewComment),
  /** `waiting` starts an agent by itself, and `open` only at the owner's press. */
  status: z.enum(['waiting', 'open', 'working', 'answering']),
  /** Why it is `open`, as a sentence. */
  detail: z.string().nullable(),
  /** How often it has been handed to an agent. */
  rounds: z.int(),
  taskId: z.string().nullable(),
});
export type FeedbackView = z.infer<typeof feedbackView>;

/** A pull request as Reprise last saw it. */
export const followedPullRequest = pullRequestView.extend({
  /** Null until the forge has answered. */
  head: z.string().nullable(),
  base: z.string().nullable(),
  checks: z.array(forgeCheck),
  review: reviewDecision,
  conflicts: z.boolean(),
  problem: forgeProblem.nullable(),
  /** What kept its workspace from being archived once it was merged, as a sentence. */
  otherWork: z.string().nullable(),
  /** The first fifty. */
  feedback: z.array(feedbackView),
  needsOwner: z.boolean(),
});
export type FollowedPullRequest = z.infer<typeof followedPullRequest>;

export const forgeQuery = z.object({ path, host: name.optional() });
export type ForgeQuery = z.infer<typeof forgeQuery>;

/** The repository to which a folder's pull requests go. */
export const forgeView = z.object({ program: forgeProgram, url: z.string() });
export type ForgeView = z.infer<typeof forgeView>;

export const issueSummary = issueLink.extend({ title: z.string() });
export type IssueSummary = z.infer<typeof issueSummary>;

export const issueView = issueSummary.extend({
  isOpen: z.boolean(),
  /** A goal, or a task's description. It has the issue and its comments, marked as untrusted. */
  prompt: z.string(),
});
export type IssueView = z.infer<typeof issueView>;
