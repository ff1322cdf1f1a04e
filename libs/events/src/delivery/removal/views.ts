import { z } from 'zod';

export const deletionAnswer = z.object({
  /** False while its host has yet to do it. */
  deleted: z.boolean(),
  keptBranch: z.boolean().nullable(),
});
export type DeletionAnswer = z.infer<typeof deletionAnswer>;

/** What a purge cannot save. */
export const purgeLosses = z.object({
  items: z.array(z.string()),
  /** Sentences on what git would forget, such as a merge that is under way. */
  states: z.array(z.string()),
});
export type PurgeLosses = z.infer<typeof purgeLosses>;
