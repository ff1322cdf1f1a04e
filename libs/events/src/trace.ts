import { z } from 'zod';
import { storedEvent } from './stored-event.js';

export const traceView = z.object({
  event: storedEvent,
  /** Nearest first. The last is where it all began. */
  causes: z.array(storedEvent),
  /** The first hundred events that it caused directly, transcript aside. */
  effects: z.array(storedEvent),
  /** Who began the chain. */
  actor: z.string(),
  /** All that the agent was sent in the chain's nearest turn. Null if there is none, or it has not started. */
  prompt: z.string().nullable(),
});
export type TraceView = z.infer<typeof traceView>;
