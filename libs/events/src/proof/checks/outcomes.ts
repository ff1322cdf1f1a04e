import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { time } from '../../engine/fields.js';
import { checkPurpose, checkResult, cleanCopy, cleanResult, startedCheck, testChanges } from './views.js';

const ofRun = ofWorkspace.extend({ checkRunId: z.string() });

export const checkOutcomes = {
  ChecksQueued: ofWorkspace.extend({
    baseline: z.boolean(),
    /** Without it, a run that is no baseline is for a claim. */
    purpose: checkPurpose.optional(),
    /** A run that the owner asks for has its id from now on. */
    checkRunId: z.string().optional(),
  }),
  /** Without `purposes`, it is for all that was queued. */
  ChecksStarted: ofRun.extend({ baseline: z.boolean(), purposes: z.array(checkPurpose).optional() }),
  CheckStarted: ofRun.extend(startedCheck.shape),
  CheckRan: ofRun.extend({ result: checkResult }),
  CleanCheckRan: ofRun.extend({ result: cleanResult }),
  /** It proves nothing, and runs again. */
  ChecksCut: ofRun.extend({
    /** If a restart interrupted it: the last sign of life of the worker that ran it. */
    lastSeenAt: time.optional(),
  }),
  /** What was queued is dropped, and what runs must end. */
  ChecksStopping: ofWorkspace.extend({
    /** Nobody but the owner was waiting for them. */
    wereManual: z.boolean(),
  }),
  /** It proves nothing, and does not run again. */
  ChecksStopped: ofRun,
  ChecksFinished: ofRun.extend({
    /** Before the checks and after them. Null where no checkpoint could be saved. */
    tree: z.string().nullable(),
    treeAfter: z.string().nullable(),
    /** The commit at the tip of the branch. */
    tip: z.string().nullable(),
    /** Protected files that differ from the baseline; null if that could not be told. */
    protectedChanges: z.array(z.string()).nullable(),
    commit: z.string().optional(),
    onCommit: z.boolean().optional(),
    tests: testChanges.optional(),
    cleanCopy: cleanCopy.optional(),
    /** Such as a protected path that matches nothing. */
    ruleWarnings: z.array(z.string()).optional(),
    /** For a baseline: where the base branch and its upstream stood. */
    baseTips: z.array(z.string()).optional(),
  }),
  /** The host found other files than this run's proof is of. */
  ProofOutdated: ofRun,
  /** The protected files and the tests, as this run found them, are what later runs are held to. */
  ChangesAccepted: ofRun,
};
