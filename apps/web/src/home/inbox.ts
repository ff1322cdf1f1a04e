import type { SessionSummary, WorkspaceOverview } from '#events';
import { isAtGate } from '../plans/looks';

export type Need =
  | { kind: 'decision' | 'interruption'; id: string; workspace: WorkspaceOverview; session: SessionSummary }
  | { kind: 'workspace'; id: string; workspace: WorkspaceOverview };

const MOST_URGENT_FIRST: Need['kind'][] = ['decision', 'workspace', 'interruption'];

function needsOf(workspace: WorkspaceOverview): Need[] {
  const ofSessions = workspace.sessions.flatMap((session): Need[] => {
    const need = { id: session.id, workspace, session };
    if (session.status === 'waiting' || isAtGate(session)) return [{ ...need, kind: 'decision' }];
    // A loop picks up its own sessions, and a cut review is shown with the loop that it blocks.
    const blocksLoop = session.kind === 'review' && workspace.loop?.reason === 'review_failed';
    return session.status === 'interrupted' && !session.managed && !blocksLoop
      ? [{ ...need, kind: 'interruption' }]
      : [];
  });
  return workspace.needs > ofSessions.length
    ? [...ofSessions, { kind: 'workspace', id: workspace.id, workspace }]
    : ofSessions;
}

export const inboxOf = (workspaces: WorkspaceOverview[]): Need[] =>
  workspaces
    .flatMap(needsOf)
    .toSorted((one, other) => MOST_URGENT_FIRST.indexOf(one.kind) - MOST_URGENT_FIRST.indexOf(other.kind));
