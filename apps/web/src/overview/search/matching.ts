import type { WorkspaceOverview } from '#events';

export const hasEveryWord = (text: string, search: string): boolean =>
  search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));

/** The workspaces whose name or branch holds every word, and the others with just their sessions that do. */
export function matching(workspaces: WorkspaceOverview[], search: string): WorkspaceOverview[] {
  const matches = (text: string) => hasEveryWord(text, search);

  return workspaces.flatMap((workspace) => {
    if (matches(`${workspace.name} ${workspace.branch ?? ''}`)) return [workspace];
    const sessions = workspace.sessions.filter(({ title }) => matches(`${workspace.name} ${title}`));
    return sessions.length ? [{ ...workspace, sessions }] : [];
  });
}
