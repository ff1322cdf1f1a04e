import { z } from 'zod';
import { LIMITS } from './limits.js';

export const cursor = z.coerce.number().int().nonnegative();

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(LIMITS.maxPageSize).default(LIMITS.pageSize),
  after: cursor.default(0),
});
export type PageQuery = z.infer<typeof pageQuery>;

export interface Page<Item> {
  items: Item[];
  /** The end of the log when the page was read. Subscribe from here to miss nothing. */
  position: number;
  /** Present when there is more: pass it as `after` (for a transcript, as `before`). */
  next?: number;
}

export const pageOf = <Item>(item: z.ZodType<Item>) =>
  z.object({ items: z.array(item), position: z.int(), next: z.int().optional() });
