import { z } from 'zod';
import { id, name, path, title } from '../../engine/fields.js';
import { settingsChange } from '../agents/settings.js';
import { isolation, recipe, workspaceView } from './views.js';

const inWorkspace = z.strictObject({ workspaceId: id });

export const newWorkspace = recipe.partial().extend({
  name: title,
  path,
  isolation: isolation.optional(),
  baseBranch: title.optional(),
  host: name.optional(),
  settings: settingsChange.optional(),
});
export type NewWorkspace = z.infer<typeof newWorkspace>;

export const workspaceChange = recipe
  .partial()
  .extend({ name: title.optional(), settings: settingsChange.optional() });
export type WorkspaceChange = z.infer<typeof workspaceChange>;

export const workspaceRequests = {
  WorkspaceRequested: newWorkspace,
  WorkspaceChangeRequested: workspaceChange.extend(inWorkspace.shape),
  WorkspaceRetryRequested: inWorkspace,
  WorkspaceArchiveRequested: inWorkspace,
  WorkspaceUnarchiveRequested: inWorkspace,
  SurvivorsDismissalRequested: inWorkspace,
};

export const workspaceResults = {
  WorkspaceRequested: workspaceView,
  WorkspaceChangeRequested: workspaceView,
  WorkspaceRetryRequested: workspaceView,
  WorkspaceArchiveRequested: workspaceView,
  WorkspaceUnarchiveRequested: workspaceView,
  SurvivorsDismissalRequested: workspaceView,
};
