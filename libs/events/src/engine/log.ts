import { z } from 'zod';
import { storedEnvelope } from './envelope.js';
import { id } from './fields.js';
import { cursor, pageQuery } from './pages.js';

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
