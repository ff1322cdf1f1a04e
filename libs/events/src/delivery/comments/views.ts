import { z } from 'zod';
import { time } from '../../engine/fields.js';

/** A remark on one line of a diff, kept until it is sent. */
export const commentView = z.object({
  id: z.string(),
  path: z.string(),
  side: z.enum(['old', 'new']),
  line: z.int().positive(),
  /** What the line said, since lines move. */
  quote: z.string(),
  text: z.string(),
  /** The turn whose diff it was made on, if any. */
  turnId: z.string().nullable(),
  createdAt: time,
});
export type CommentView = z.infer<typeof commentView>;
