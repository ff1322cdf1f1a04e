import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { operationAction } from './views.js';

export const ofOperation = ofWorkspace.extend({ operationId: z.string() });

export const gitOutcomes = {
  OperationQueued: ofOperation.extend({ action: operationAction }),
  OperationStarted: ofOperation,
  /** A restart cut it, and it is safe to run again. */
  OperationRequeued: ofOperation,
  OperationFailed: ofOperation.extend({ code: z.string(), detail: z.string(), files: z.array(z.string()) }),
  /** The files as they were, stored before the operation changes any. */
  FilesSecured: ofOperation.extend({ tree: z.string().nullable(), tip: z.string().nullable() }),
  ChangesCommitted: ofOperation.extend({ commit: z.string() }),
  BranchPushed: ofOperation.extend({ remote: z.string() }),
  BranchUpdated: ofOperation.extend({ commits: z.int(), warning: z.string().nullable() }),
  BranchMerged: ofOperation.extend({ into: z.string(), commit: z.string() }),
};
