import { z } from 'zod';
import type { StoredEvent } from '../catalog.js';
import { anyStoredEvent } from '../log/views.js';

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
