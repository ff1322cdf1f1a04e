import { z } from 'zod';
import { transcriptEntry } from '../../core/transcript/views.js';
import { id, time, title } from '../../engine/fields.js';
import { cursor, pageQuery } from '../../engine/pages.js';

export const searchWords = title.describe('Words that must all occur. Put a phrase in double quotes.');

export const searchQuery = pageQuery.pick({ limit: true }).extend({
  q: searchWords,
  workspaceId: id.optional(),
  before: cursor.optional(),
  /** Also searches what tools printed. */
  output: z.stringbool().optional(),
});
export type SearchQuery = z.infer<typeof searchQuery>;

export const searchHit = z.object({
  workspaceId: z.string(),
  workspaceName: z.string(),
  sessionId: z.string(),
  sessionTitle: z.string(),
  /** The transcript entry, and its position. */
  entryId: z.string(),
  position: z.int(),
  role: transcriptEntry.shape.role,
  /** The first match, with the text around it. */
  snippet: z.object({ before: z.string(), match: z.string(), after: z.string() }),
  time,
});
export type SearchHit = z.infer<typeof searchHit>;
