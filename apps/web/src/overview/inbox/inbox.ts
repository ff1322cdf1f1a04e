import type { Overview, SessionSummary, WorkspaceOverview } from '#events';

export type Need =
  | { kind: 'decision' | 'interruption'; id: string; workspace: WorkspaceOverview; session: SessionSummary }
  | { kind: 'workspace'; id: string; workspace: WorkspaceOverview };

/** The server's inbox, with the workspace and the session that each entry names. */
export const inboxOf = ({ inbox, workspaces }: Overview): Need[] =>
  inbox.flatMap(({ kind, workspaceId, sessionId }): Need[] => {
    const workspace = workspaces.find(({ id }) => id === workspaceId);
    if (!workspace) return [];
    if (kind === 'workspace') return [{ kind, id: workspaceId, workspace }];
    const session = workspace.sessions.find(({ id }) => id === sessionId);
    return session ? [{ kind, id: session.id, workspace, session }] : [];
  });
