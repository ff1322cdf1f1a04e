import type { SessionStatus, WorkspaceOverview } from '#events';
import { count } from '../controls/count';
import { STATUSES } from '../sessions/statuses';
import { WORKSPACE_STATUSES } from '../workspaces/statuses';

const MOST_URGENT_FIRST: SessionStatus[] = ['waiting', 'interrupted', 'running', 'stopping', 'queued'];

export function statusLine({ status, sessions, sessionCount }: WorkspaceOverview): string {
  if (status !== 'ready') return WORKSPACE_STATUSES[status];
  const parts = MOST_URGENT_FIRST.flatMap((shown) => {
    const amount = sessions.filter((session) => session.status === shown).length;
    if (amount === 0) return [];
    const { word } = STATUSES[shown];
    return sessionCount === 1 ? word : `${amount} ${word.toLowerCase()}`;
  });
  return parts.join(' · ') || (sessionCount ? count(sessionCount, 'session') : 'No session yet');
}
