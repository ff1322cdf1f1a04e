import { isAtGate, type InboxEntry, type SessionSummary, type WorkspaceOverview } from '#events';

const MOST_URGENT_FIRST: InboxEntry['kind'][] = ['decision', 'workspace', 'interruption'];

function needOf(session: SessionSummary, loop: WorkspaceOverview['loop']): InboxEntry['kind'] | undefined {
  const { status, kind, managed } = session;
  if (status === 'waiting' || isAtGate(session)) return 'decision';
  // A loop picks up its own sessions, and an interrupted review goes with the loop that it blocks.
  const blocksLoop = kind === 'review' && loop?.reason === 'review_failed';
  return status === 'interrupted' && !managed && !blocksLoop ? 'interruption' : undefined;
}

export const sessionEntriesOf = ({
  sessions,
  loop,
}: Pick<WorkspaceOverview, 'sessions' | 'loop'>): InboxEntry[] =>
  sessions.flatMap((session) => {
    const kind = needOf(session, loop);
    return kind ? { kind, workspaceId: session.workspaceId, sessionId: session.id } : [];
  });

function entriesOf(workspace: WorkspaceOverview): InboxEntry[] {
  // A lane's session is listed with its job.
  const ofSessions = sessionEntriesOf(workspace).map((entry) => ({ ...entry, workspaceId: workspace.id }));
  return workspace.needs > ofSessions.length
    ? [...ofSessions, { kind: 'workspace', workspaceId: workspace.id, sessionId: null }]
    : ofSessions;
}

export const inboxOf = (workspaces: WorkspaceOverview[]): InboxEntry[] =>
  workspaces
    .flatMap(entriesOf)
    .toSorted((one, other) => MOST_URGENT_FIRST.indexOf(one.kind) - MOST_URGENT_FIRST.indexOf(other.kind));
