import { z } from 'zod';
import { time } from '../../engine/fields.js';

/** A request that Reprise failed on, and has set aside. */
export const parkedView = z.object({
  id: z.string(),
  requestId: z.string(),
  requestType: z.string().nullable(),
  source: z.string(),
  error: z.string(),
  /** The request's data as JSON. Of a very long one, both ends. */
  content: z.string(),
  parkedAt: time,
});
export type ParkedView = z.infer<typeof parkedView>;
