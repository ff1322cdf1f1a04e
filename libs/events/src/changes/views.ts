import { z } from 'zod';
import { id, path } from '../fields.js';

export const changesPart = z.strictObject({
  path: path.optional().describe('Only this file or folder.'),
  offset: z
    .int()
    .nonnegative()
    .optional()
    .describe('Where to go on in a long patch: the last answer’s next_offset.'),
});

export const changesQuery = changesPart.extend({ workspaceId: id });
export type ChangesQuery = z.infer<typeof changesQuery>;

/** A workspace's files against where its work began, uncommitted and untracked ones included. */
export const changesView = z.object({
  /** One line a file, with the lines added and removed. */
  summary: z.string(),
  patch: z.string(),
  nextOffset: z.int().nullable(),
});
export type ChangesView = z.infer<typeof changesView>;
