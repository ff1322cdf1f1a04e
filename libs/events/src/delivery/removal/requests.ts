import { z } from 'zod';
import { workspaceView } from '../../core/workspaces/views.js';
import { id } from '../../engine/fields.js';
import { operationView } from '../git/views.js';

export const purge = z.strictObject({
  /** Confirms that files which cannot be saved are to be lost. */
  force: z.boolean().optional(),
});
export type Purge = z.infer<typeof purge>;

const confirm = z
  .string()
  .max(1000)
  .describe('The exact name of its branch, or of the workspace if it has none.');

export const deletionQuery = z.object({
  confirm,
  deleteBranch: z.stringbool().optional().describe('Deletes the branch although it has unmerged commits.'),
});
export type DeletionQuery = z.infer<typeof deletionQuery>;

export const removalRequests = {
  WorkspacePurgeRequested: purge.extend({ workspaceId: id }),
  WorkspaceRestoreRequested: z.strictObject({ workspaceId: id }),
  WorkspaceDeletionRequested: z.strictObject({
    workspaceId: id,
    confirm,
    deleteBranch: z.boolean().optional(),
  }),
};

export const removalResults = {
  WorkspacePurgeRequested: operationView,
  WorkspaceRestoreRequested: workspaceView,
  WorkspaceDeletionRequested: operationView,
};
