import { z } from 'zod';

export const deletionAnswer = z.object({
  /** False while its host has yet to do it. */
  deleted: z.boolean(),
  keptBranch: z.boolean().nullable(),
});
export type DeletionAnswer = z.infer<typeof deletionAnswer>;

export const removalChoice = z.enum(['archive', 'unarchive', 'restore', 'purge', 'delete']);
export type RemovalChoice = z.infer<typeof removalChoice>;
