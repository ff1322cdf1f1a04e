import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { time } from '../../engine/fields.js';
import { checkResult } from './views.js';

const ofRun = ofWorkspace.extend({ checkRunId: z.string() });

export const checkOutcomes = {
  ChecksQueued: ofWorkspace.extend({ baseline: z.boolean() }),
  ChecksStarted: ofRun.extend({ baseline: z.boolean() }),
  CheckRan: ofRun.extend({ result: checkResult }),
  /** It proves nothing, and runs again. */
  ChecksCut: ofRun.extend({
    /** If a restart cut it: the last sign of life of the worker that ran it. */
    lastSeenAt: time.optional(),
  }),
  ChecksFinished: ofRun.extend({
    /** Before the checks and after them. Null where no checkpoint could be saved. */
    tree: z.string().nullable(),
    treeAfter: z.string().nullable(),
    /** The commit at the tip of the branch. */
    tip: z.string().nullable(),
    /** Protected files that differ from the baseline; null if that could not be told. */
    protectedChanges: z.array(z.string()).nullable(),
  }),
};
