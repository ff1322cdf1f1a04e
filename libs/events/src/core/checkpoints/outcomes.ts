import { z } from 'zod';
import { ofWorkspace } from '../workspaces/outcomes.js';

/** The turn whose start it records, if any. */
const beforeTurnId = z.string().optional();

export const checkpointOutcomes = {
  CheckpointSaved: ofWorkspace.extend({
    /** The turn whose end it records, if any. */
    turnId: z.string().nullable(),
    beforeTurnId,
    tree: z.string(),
    commit: z.string(),
    /** Test files that differ from the baseline. */
    changedTests: z.array(z.string()),
  }),
  CheckpointFailed: ofWorkspace.extend({ turnId: z.string().nullable(), beforeTurnId, error: z.string() }),
  /** Retention gave these trees up, so nothing can be rewound to them or compared with them. */
  CheckpointsExpired: ofWorkspace.extend({ trees: z.array(z.string()) }),
};
