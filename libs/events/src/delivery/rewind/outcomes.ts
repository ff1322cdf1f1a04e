import { z } from 'zod';
import { ofOperation } from '../git/outcomes.js';

export const rewindOutcomes = {
  /** `kept` were left alone: ignored files that stood in the way, and files that could not be saved or removed. */
  FilesRewound: ofOperation.extend({
    turnId: z.string().nullable(),
    kept: z.array(z.string()),
    redo: z.boolean().optional(),
    /** The files as it left them. */
    tree: z.string().optional(),
  }),
};
