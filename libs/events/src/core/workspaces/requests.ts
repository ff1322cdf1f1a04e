import { z } from 'zod';
import { argument, id, name, path, title } from '../../engine/fields.js';
import { settingsChange } from '../agents/settings.js';
import { recipe } from './recipe.js';
import { fileDigest } from './repository-file.js';
import { isolation, workspaceView } from './views.js';
import { forgeReference } from './pull-request-link.js';

const inWorkspace = z.strictObject({ workspaceId: id });

export const newWorkspace = recipe.partial().extend({
  name: title,
  path,
  isolation: isolation.optional(),
  baseBranch: title.optional(),
  /** An existing branch to work on, here or on a remote, in place of a new one. */
  branch: argument(title).optional(),
  /** An open pull request, whose branch is worked on. */
  pullRequest: forgeReference.optional(),
  host: name.optional(),
  settings: settingsChange.optional(),
  /** Of the approved reprise.json that the caller counts on. If that no longer applies, nothing is made. */
  fileDigest: fileDigest.optional(),
});
export type NewWorkspace = z.infer<typeof newWorkspace>;

/** The gateway gives one without a name its folder's, since those who read the request count on a name. */
export const newWorkspaceBody = newWorkspace.partial({ name: true });
export type NewWorkspaceBody = z.infer<typeof newWorkspaceBody>;

export const workspaceChange = recipe
  .partial()
  .extend({ name: title.optional(), settings: settingsChange.optional() });
export type WorkspaceChange = z.infer<typeof workspaceChange>;

/** With neither, the worktree is looked for in the host's home. */
export const workspaceMove = z.strictObject({
  /** Where the repository is now, or with no worktree, the folder. */
  path: path.optional(),
  /** Where the worktree is now. */
  dir: path.optional(),
});
export type WorkspaceMove = z.infer<typeof workspaceMove>;

export const workspaceRequests = {
  WorkspaceRequested: newWorkspace,
  WorkspaceChangeRequested: workspaceChange.extend(inWorkspace.shape),
  WorkspaceMoveRequested: workspaceMove.extend(inWorkspace.shape),
  WorkspaceRetryRequested: inWorkspace,
  WorkspaceArchiveRequested: inWorkspace,
  WorkspaceUnarchiveRequested: inWorkspace,
  SurvivorsDismissalRequested: inWorkspace,
};

export const workspaceResults = {
  WorkspaceRequested: workspaceView,
  WorkspaceChangeRequested: workspaceView,
  WorkspaceMoveRequested: workspaceView,
  WorkspaceRetryRequested: workspaceView,
  WorkspaceArchiveRequested: workspaceView,
  WorkspaceUnarchiveRequested: workspaceView,
  SurvivorsDismissalRequested: workspaceView,
};
