import { z } from 'zod';

export const deletionAnswer = z.object({
  /** False while its host has yet to do it. */
  deleted: z.boolean(),
  keptBranch: z.boolean().nullable(),
});
export type DeletionAnswer = z.infer<typeof deletionAnswer>;
