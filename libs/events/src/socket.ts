import { z } from 'zod';
import type { StoredEvent } from './catalog.js';
import { id, position } from './engine/fields.js';
import type { Delta } from './core/transcript/views.js';

export const subscription = z.object({ after: position, sessionIds: z.array(id).max(1000).default([]) });
export type Subscription = z.infer<typeof subscription>;

export interface ClientMessages {
  subscribe: (subscription: Subscription) => void;
}

export interface ServerMessages {
  events: (events: StoredEvent[]) => void;
  delta: (delta: Delta) => void;
  reset: () => void;
  /** The last `subscribe` could not be read. */
  refused: (refusal: { code: string; detail: string }) => void;
}
