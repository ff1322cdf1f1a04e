import { z } from 'zod';
import { approvalView } from '../approvals/views.js';
import { id, time } from '../fields.js';
import { offer } from '../offers/views.js';
import { pageQuery } from '../pages.js';
import { planStatus, planView } from '../plans/views.js';
import { returnView } from '../returns/views.js';
import { reviewView } from '../reviews/views.js';
import { failureCause, interruptionCause, queuedMessage, usage, waitReason } from '../turns/views.js';
import { agentSettings } from './settings.js';

export const sessionKind = z.enum(['chat', 'loop', 'review', 'side']);
export type SessionKind = z.infer<typeof sessionKind>;

export const sessionMode = z.enum(['chat', 'orchestrator']);
export type SessionMode = z.infer<typeof sessionMode>;

export const sessionStatus = z.enum(['idle', 'queued', 'running', 'waiting', 'stopping', 'interrupted']);
export type SessionStatus = z.infer<typeof sessionStatus>;

export const sessionSummary = z.object({
  id: z.string(),
  workspaceId: z.string(),
  kind: sessionKind,
  /** The session that a side chat is about. */
  parentSessionId: z.string().nullable(),
  /** The session that delegated to this sub-agent. */
  rootSessionId: z.string().nullable(),
  /** How many of its sub-agents have yet to report. */
  liveSubagents: z.int(),
  mode: sessionMode,
  title: z.string(),
  settings: agentSettings,
  status: sessionStatus,
  /** Why it is `interrupted`, or what it is `queued` for. */
  cause: z.union([failureCause, interruptionCause, waitReason]).nullable(),
  /** The cause, as a sentence. */
  detail: z.string().nullable(),
  /** When its agent's usage limit is over. A turn that is queued before then waits. */
  quotaUntil: time.nullable(),
  resumable: z.boolean(),
  /** Reprise drives it, so the owner does not continue it. */
  managed: z.boolean(),
  /** Whether Continue would be accepted now. */
  canContinue: z.boolean(),
  /** The turn that Stop would end. */
  turnId: z.string().nullable(),
  /** How its last turn ended. */
  lastOutcome: z.enum(['completed', 'stopped', 'interrupted', 'failed']).nullable(),
  planStatus: planStatus.nullable(),
  usage,
  createdAt: time,
  activeAt: time,
});
export type SessionSummary = z.infer<typeof sessionSummary>;

export const sessionView = sessionSummary.extend({
  queue: z.array(queuedMessage),
  /** The queue waits until the owner continues or sends another message. */
  queueHeld: z.boolean(),
  /** The oldest approval that awaits an answer. */
  approval: approvalView.nullable(),
  offer: offer.nullable(),
  /** Its latest plan. */
  plan: planView.nullable(),
  review: reviewView.nullable(),
  return: returnView.nullable(),
});
export type SessionView = z.infer<typeof sessionView>;

export const sessionsQuery = pageQuery.extend({ workspaceId: id.optional(), parentSessionId: id.optional() });
export type SessionsQuery = z.infer<typeof sessionsQuery>;
