import { z } from 'zod';
import { ofOperation } from '../git/outcomes.js';
import { ofWorkspace } from '../workspaces/outcomes.js';

export const checkpointOutcomes = {
  CheckpointSaved: ofWorkspace.extend({
    /** The turn whose end it records, if any. */
    turnId: z.string().nullable(),
    tree: z.string(),
    commit: z.string(),
    /** Test files that differ from the baseline. */
    changedTests: z.array(z.string()),
  }),
  /** `kept` are ignored files that stood in the way, and were left alone. */
  FilesRewound: ofOperation.extend({ turnId: z.string().nullable(), kept: z.array(z.string()) }),
  CheckpointFailed: ofWorkspace.extend({ turnId: z.string().nullable(), error: z.string() }),
};
