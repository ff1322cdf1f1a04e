import { expect } from 'vitest';
import type { Workspace } from './workspace.js';

/** Deletes a workspace, waits until that is done, and returns the data of its WorkspaceDeleted. */
export async function remove(workspace: Workspace, more = '') {
  const { branch, name } = await workspace.view();
  await workspace.api.delete(`${workspace.path}?confirm=${encodeURIComponent(branch ?? name)}${more}`);
  await expect
    .poll(() => workspace.api.events({ workspaceId: workspace.id, type: 'WorkspaceDeleted' }))
    .toHaveLength(1);
  return (await workspace.api.events({ workspaceId: workspace.id, type: 'WorkspaceDeleted' }))[0].data;
}
