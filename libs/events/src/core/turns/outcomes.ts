import { z } from 'zod';
import { agentSettings } from '../agents/settings.js';
import { contextFill, costMeter, usage } from '../agents/usage.js';
import { ofSession } from '../sessions/outcomes.js';
import { todo, turnEnding, turnOrigin, waitReason } from './views.js';

export const ofTurn = ofSession.extend({ turnId: z.string() });

export const turnOutcomes = {
  TurnQueued: ofTurn.extend({
    prompt: z.string(),
    imageIds: z.array(z.string()),
    /** Shown in place of a prompt that is not the owner's own words. */
    notice: z.string().nullable(),
    /** Someone is waiting for it, so it starts before unattended turns. */
    attended: z.boolean(),
    /** It goes to the front of its session's queue, and runs although that is held. */
    ahead: z.boolean(),
    /** It is a Continue. */
    resumes: z.boolean(),
    /** The interrupted turn whose request it finishes. */
    continues: z.string().nullable(),
    origin: turnOrigin.nullable(),
    /** The agent began it by itself. Its prompt is sent only by a Continue. */
    unprompted: z.boolean().optional(),
  }),
  /** With `editing`, it does not start before the next of these. */
  MessageEdited: ofTurn.extend({ prompt: z.string(), editing: z.boolean().optional() }),
  /** It left the queue without running. */
  TurnWithdrawn: ofTurn,
  TurnDelayed: ofTurn.extend({ reason: waitReason }),
  /** It has its place on the host, and its agent may be started. */
  TurnStarted: ofTurn.extend({ settings: agentSettings }),
  /** Stored just before the prompt is sent: without it, the agent provably did nothing. */
  TurnPrompted: ofTurn.extend({ framing: z.string().nullable() }),
  /** Its processes are to be closed, after which it ends this way. */
  TurnStopping: ofTurn.extend({ ending: turnEnding }),
  UsageReported: ofTurn.extend({
    ...usage.shape,
    costMeter: costMeter.optional(),
    context: contextFill.optional(),
  }),
  /** The agent's own to-do list, whole. */
  TodosReported: ofTurn.extend({ todos: z.array(todo) }),
  /** `workedMs` leaves out waiting for the owner, and downtime. */
  TurnEnded: z.intersection(ofTurn.extend({ workedMs: z.number() }), turnEnding),
};
