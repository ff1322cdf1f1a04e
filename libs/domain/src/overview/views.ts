import type { SessionSummary, WorkspaceOverview } from '#events';
import type { WorkspaceRow } from '../workspaces/projection.js';
import { workspaceStatus } from '../workspaces/views.js';

export function countNeeds(workspace: WorkspaceRow, sessions: SessionSummary[]): number {
  const stuck = sessions.filter(({ status }) => status === 'waiting' || status === 'interrupted');
  return stuck.length + Number(workspace.preparation === 'failed') + Number(workspace.survivors.length > 0);
}

export function workspaceOverviewOf(workspace: WorkspaceRow, sessions: SessionSummary[]): WorkspaceOverview {
  const { id, name, branch, currentSessionId, sessionCount } = workspace;
  const status = workspaceStatus(workspace);
  const isWorking = status === 'preparing' || sessions.some((session) => session.status !== 'idle');
  const group = countNeeds(workspace, sessions) > 0 ? 'needsYou' : isWorking ? 'working' : 'idle';
  return { id, name, branch, status, currentSessionId, group, sessions, sessionCount };
}
