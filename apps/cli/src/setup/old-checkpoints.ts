import type { Page, WorkspaceView } from '#events';
import { Api } from '../running/api.js';
import { plainLine } from '../terminal/terminal.js';

/** The workspaces for which release 1 left checkpoints in the owner's repository. */
export async function withOldCheckpoints(api: Api): Promise<WorkspaceView[]> {
  const found: WorkspaceView[] = [];
  for (let after: number | undefined = 0; after !== undefined;) {
    const page: Page<WorkspaceView> = await api.call('GET /workspaces', { query: { after } });
    for (const workspace of page.items.filter(({ isolation }) => isolation === 'worktree')) {
      // An offline host or a missing repository is shown on the workspace itself.
      const storage = await api
        .call('GET /workspaces/:id/checkpoints/storage', { id: workspace.id })
        .catch(() => null);
      if (storage?.inRepository) found.push(workspace);
    }
    after = page.next;
  }
  return found;
}

export const repositoriesOf = (workspaces: WorkspaceView[]): string =>
  [...new Set(workspaces.map(({ path }) => plainLine(path)))].join(', ');

export async function moveOldCheckpoints(api: Api): Promise<string> {
  const workspaces = await withOldCheckpoints(api);
  for (const { id } of workspaces) await api.call('POST /workspaces/:id/checkpoints/move', { id });
  return workspaces.length === 0
    ? 'No checkpoints were left in your repositories.'
    : `Moved the checkpoints out of ${repositoriesOf(workspaces)}. Their objects stay there until \`git gc\` collects them.`;
}
