import type { WorkspaceOverview } from '#events';

/** The workspaces whose name or branch holds every word, and the others with just their sessions that do. */
export function matching(workspaces: WorkspaceOverview[], search: string): WorkspaceOverview[] {
  const words = search.toLowerCase().split(/\s+/);
  const matches = (text: string) => words.every((word) => text.toLowerCase().includes(word));

  return workspaces.flatMap((workspace) => {
    if (matches(`${workspace.name} ${workspace.branch ?? ''}`)) return [workspace];
    const sessions = workspace.sessions.filter(({ title }) => matches(`${workspace.name} ${title}`));
    return sessions.length ? [{ ...workspace, sessions }] : [];
  });
}
