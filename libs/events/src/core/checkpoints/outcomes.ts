import { z } from 'zod';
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
  CheckpointFailed: ofWorkspace.extend({ turnId: z.string().nullable(), error: z.string() }),
};
