import { z } from 'zod';
import { offer } from '../../automation/offers/views.js';
import { planStatus, planView } from '../../automation/plans/views.js';
import { returnView } from '../../automation/returns/views.js';
import { reviewView } from '../../automation/reviews/views.js';
import { agentSettings } from '../../core/agents/settings.js';
import { contextFill, usage } from '../../core/agents/usage.js';
import { approvalView } from '../../core/approvals/views.js';
import { sessionKind, sessionMode, sessionStatus } from '../../core/sessions/views.js';
import { failureCause, interruptionCause, queuedMessage, todo, waitReason } from '../../core/turns/views.js';
import { id, time } from '../../engine/fields.js';
import { pageQuery } from '../../engine/pages.js';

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
  cause: z.union([failureCause, interruptionCause, waitReason, z.literal('editing')]).nullable(),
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
  /** Queued messages that wait until the owner continues or sends another. */
  heldMessages: z.int(),
  /** How its last turn ended. */
  lastOutcome: z.enum(['completed', 'stopped', 'interrupted', 'failed']).nullable(),
  planStatus: planStatus.nullable(),
  /** Its plan's stage waits for the answer to a question. */
  stageAwaitsAnswer: z.boolean(),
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
  /** The agent's own to-do list, as it last reported it. */
  todos: z.array(todo),
  /** Null until the agent reports it. */
  context: contextFill.nullable(),
  /** Its latest plan. */
  plan: planView.nullable(),
  review: reviewView.nullable(),
  return: returnView.nullable(),
});
export type SessionView = z.infer<typeof sessionView>;

export const sessionsQuery = pageQuery.extend({ workspaceId: id.optional(), parentSessionId: id.optional() });
export type SessionsQuery = z.infer<typeof sessionsQuery>;
