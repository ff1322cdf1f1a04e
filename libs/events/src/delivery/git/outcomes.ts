import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { operationAction } from './views.js';

export const ofOperation = ofWorkspace.extend({ operationId: z.string() });

/** What an update takes in. `remote` is set when that is a remote's copy of the branch, and not the base. */
const takenIn = z.object({ commits: z.int(), warning: z.string().nullable(), remote: z.string().optional() });

const branchMove = z.object({
  branch: z.string(),
  /** Null before the first commit. */
  from: z.string().nullable(),
  /** Set once a merge is made, and only its fast-forward is left. */
  to: z.string().optional(),
  takenIn: takenIn.optional(),
});
export type BranchMove = z.infer<typeof branchMove>;

export const gitOutcomes = {
  OperationQueued: ofOperation.extend({ action: operationAction }),
  OperationStarted: ofOperation,
  /** A restart interrupted it, and it is safe to run again. */
  OperationRequeued: ofOperation,
  OperationFailed: ofOperation.extend({ code: z.string(), detail: z.string(), files: z.array(z.string()) }),
  /** The files as they were, stored before the operation changes any. */
  FilesSecured: ofOperation.extend({ tree: z.string().nullable(), tip: z.string().nullable() }),
  /** Where the base branch and its upstream stood for an update. What a merge of these brings is not an agent's work. */
  BaseRead: ofOperation.extend({ commits: z.array(z.string()) }),
  /** Stored before git acts, so that after an interruption git can be asked how far it got. */
  BranchMovePlanned: ofOperation.extend(branchMove.shape),
  /** `left` is what still had uncommitted changes afterwards. */
  ChangesCommitted: ofOperation.extend({ commit: z.string(), left: z.array(z.string()).optional() }),
  /** `commit` is null if nothing was left. */
  LeftoverCommitted: ofOperation.extend({ commit: z.string().nullable() }),
  /** `submodules` were pushed first, each to its own remote. */
  BranchPushed: ofOperation.extend({
    remote: z.string(),
    commit: z.string().optional(),
    submodules: z.array(z.string()).optional(),
  }),
  BranchUpdated: ofOperation.extend(takenIn.shape),
  /** `commits` is how many the base branch gained. */
  BranchMerged: ofOperation.extend({
    into: z.string(),
    commit: z.string(),
    commits: z.int().optional(),
    warning: z.string().optional(),
  }),
};
