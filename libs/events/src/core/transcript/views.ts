import { z } from 'zod';
import { time } from '../../engine/fields.js';
import { cursor, pageQuery } from '../../engine/pages.js';
import { toolAction } from '../agents/tools.js';
import { turnOrigin } from '../turns/views.js';

export const streamedRole = z.enum(['agent', 'thought']);
export type StreamedRole = z.infer<typeof streamedRole>;

export const toolCall = toolAction.extend({
  status: z.enum(['pending', 'in_progress', 'completed', 'failed']),
  output: z.string(),
  /** The owner answered its approval with Deny. */
  denied: z.boolean().optional(),
});
export type ToolCall = z.infer<typeof toolCall>;

export const transcriptEntry = z.object({
  id: z.string(),
  /** Orders entries: the position of the event that began this one. */
  position: z.int(),
  turnId: z.string().nullable(),
  role: z.enum(['user', 'agent', 'thought', 'tool', 'notice']),
  /** For a tool, its title and output. */
  text: z.string(),
  /** For a reply that ends in an offer: its text without the markers. */
  shown: z.string().optional(),
  /** For the notice that opens a turn: the feature behind it. A report's id is the session that wrote it. */
  origin: turnOrigin.nullable(),
  tool: toolCall.nullable(),
  /** Uploads that came with a message, or an image from the agent. */
  imageIds: z.array(z.string()),
  time,
});
export type TranscriptEntry = z.infer<typeof transcriptEntry>;

export const transcriptQuery = pageQuery.pick({ limit: true }).extend({
  before: cursor.optional(),
  /** Asks for the oldest page after this position. Its `next` is then passed as `after`. */
  after: cursor.optional(),
  /** Only entries added or changed after this position, for a client that follows along. */
  changedAfter: cursor.optional(),
});
export type TranscriptQuery = z.infer<typeof transcriptQuery>;

/** Live text. `messageId` is the id of the transcript entry that will hold it. */
export const delta = z.object({
  workspaceId: z.string(),
  sessionId: z.string(),
  messageId: z.string(),
  role: streamedRole,
  offset: z.int(),
  text: z.string(),
});
export type Delta = z.infer<typeof delta>;
