import { z } from 'zod';
import type { StoredEvent } from '../catalog.js';
import { storedEnvelope } from '../envelope.js';
import { id, position, time } from '../fields.js';
import { loopView } from '../loops/views.js';
import { cursor, pageQuery } from '../pages.js';
import { sessionSummary } from '../sessions/views.js';
import { taskView } from '../tasks/views.js';
import { workspaceView } from '../workspaces/views.js';

export const anyStoredEvent = storedEnvelope.extend({ type: z.string(), data: z.unknown() });

export const eventsQuery = pageQuery.extend({
  workspaceId: id.optional(),
  type: id.optional(),
  /** Asks for the newest page before this position. Its `next` is then passed as `before`. */
  before: cursor.optional(),
  /** False leaves out streamed text, tool calls and notices. */
  transcript: z.stringbool().optional(),
});
export type EventsQuery = z.infer<typeof eventsQuery>;

export const traceView = z.object({
  event: anyStoredEvent,
  /** Nearest first. The last is where it all began. */
  causes: z.array(anyStoredEvent),
  /** The first hundred events that it caused directly, transcript aside. */
  effects: z.array(anyStoredEvent),
  /** Who began the chain. */
  actor: z.string(),
  /** All that the agent was sent in the chain's nearest turn. Null if there is none, or it has not started. */
  prompt: z.string().nullable(),
});
export interface TraceView extends z.infer<typeof traceView> {
  event: StoredEvent;
  causes: StoredEvent[];
  effects: StoredEvent[];
}

export const historyQuery = z.object({ at: cursor });
export type HistoryQuery = z.infer<typeof historyQuery>;

/** A workspace as it was at one position of the log. */
export const historyView = z.object({
  position,
  /** Of its last event up to there. */
  time,
  workspace: workspaceView,
  sessions: z.array(sessionSummary),
  tasks: z.array(taskView),
  loop: loopView,
});
export type HistoryView = z.infer<typeof historyView>;
