import type { WorkspaceOverview } from '#events';

/** A workspace, and those of the sub-agents that its sessions delegated to. */
export interface Family {
  workspace: WorkspaceOverview;
  crew: WorkspaceOverview[];
}

/** A sub-agent whose root is out of sight, archived or left out by a search, stands by itself. */
export function familiesOf(workspaces: WorkspaceOverview[]): Family[] {
  const crews = Map.groupBy(workspaces, ({ rootSessionId }) => rootSessionId);
  const families = workspaces.map((workspace) => ({
    workspace,
    // Only one level nests, so nothing can hang from a workspace that is itself nested.
    crew: workspace.rootSessionId ? [] : workspace.sessions.flatMap(({ id }) => crews.get(id) ?? []),
  }));
  const nested = new Set(families.flatMap(({ crew }) => crew));
  return families.filter(({ workspace }) => !nested.has(workspace));
}
