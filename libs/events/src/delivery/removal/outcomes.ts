import { z } from 'zod';
import { ofWorkspace } from '../../core/workspaces/outcomes.js';
import { ofOperation } from '../git/outcomes.js';

export const removalOutcomes = {
  WorkspacePurged: ofOperation.extend({ warning: z.string().nullable() }),
  WorkspaceRestored: ofWorkspace,
  /** It erases the data of all the workspace's other events, and so holds no text itself. */
  WorkspaceDeleted: ofWorkspace.extend({ keptBranch: z.boolean() }),
};
