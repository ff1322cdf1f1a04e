import { z } from 'zod';
import { agentChoice, agentSettings } from '../../core/agents/settings.js';
import { id, time } from '../../engine/fields.js';
import { issueLink } from '../../core/workspaces/pull-request-link.js';

export const loopLimits = z.strictObject({
  maxIterations: z.int().positive(),
  /** Of agent time: waiting for the owner, and downtime, do not count. */
  maxHours: z.number().positive(),
  maxCostUsd: z.number().positive().nullable(),
  maxTokens: z.int().positive().nullable(),
});
export type LoopLimits = z.infer<typeof loopLimits>;

export const pullRequestPlan = z.strictObject({
  draft: z.boolean().optional(),
  /** Sets the workspace's `actsOnPullRequest`. */
  act: z.boolean().optional(),
});

export const jobIssue = issueLink.extend({ taskId: id.optional() });
export type JobIssue = z.infer<typeof jobIssue>;

export const loopPhase = z.enum(['grooming', 'execution', 'finalization']);
export type LoopPhase = z.infer<typeof loopPhase>;

export const loopPurpose = z.enum(['grooming', 'work', 'diagnostic', 'intake', 'finalization', 'review']);
export type LoopPurpose = z.infer<typeof loopPurpose>;

export const blockReason = z.enum([
  'stalled',
  'limit',
  'retries_exhausted',
  'instruction_unknown',
  'review_failed',
  'review_unresolved',
  'unaccepted_changes',
  'missing_program',
  'stuck',
  'landing_failed',
  'pull_request',
  'setup_failed',
  'start_failed',
  'auth',
  'empty',
  'error',
]);
export type BlockReason = z.infer<typeof blockReason>;

export const loopWaitReason = z.enum([
  'quota',
  'retry',
  'approval',
  'question',
  'review',
  'subagents',
  'capacity',
  'folder',
  'landing',
]);
export const stopReason = z.enum(['owner', 'archived']);

export const loopSpend = z.object({ agentSeconds: z.number(), costUsd: z.number(), tokens: z.number() });
export type LoopSpend = z.infer<typeof loopSpend>;

export const loopSummary = z.object({
  iterations: z.int(),
  /** Done tasks, by their evidence. */
  checkedTasks: z.int(),
  reportedTasks: z.int(),
  /** The run that finalization passed. */
  checkRunId: z.string().nullable(),
  spend: loopSpend,
  changedTests: z.array(z.string()),
});
export type LoopSummary = z.infer<typeof loopSummary>;

export const loopView = z.object({
  enabled: z.boolean(),
  /** Null for a workspace that never had a loop. */
  phase: loopPhase.nullable(),
  state: z.enum(['active', 'waiting', 'blocked', 'completed', 'stopped']),
  reason: z.union([blockReason, loopWaitReason, stopReason]).nullable(),
  /** What it does now, or why it does not, as a sentence. */
  detail: z.string().nullable(),
  /** Whether another request for the loop would lift its block. */
  resumable: z.boolean(),
  iteration: z.int(),
  retryAt: time.nullable(),
  goal: z.string().nullable(),
  limits: loopLimits,
  fallback: agentChoice.nullable(),
  finalReview: agentSettings.nullable(),
  /** How many lanes it may have. Null for a loop that works in its own folder. */
  parallel: z.int().nullable(),
  land: z.boolean(),
  /** Set if the finished job is pushed to a pull request. */
  pullRequest: pullRequestPlan.nullable(),
  spend: loopSpend,
  tasks: z.object({ done: z.int(), total: z.int() }),
  /** Of its running or last turn. */
  sessionId: z.string().nullable(),
  taskId: z.string().nullable(),
  summary: loopSummary.nullable(),
});
export type LoopView = z.infer<typeof loopView>;
