import { z } from 'zod';
import { ofOperation } from '../git/outcomes.js';

export const rewindOutcomes = {
  /** `kept` are ignored files that stood in the way, and were left alone. */
  FilesRewound: ofOperation.extend({ turnId: z.string().nullable(), kept: z.array(z.string()) }),
};
