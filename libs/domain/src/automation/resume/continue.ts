import type { RefusalCode } from '#events';
import type { SessionRow } from '../../core/sessions/projection.js';
import { workspaceStatus } from '../../core/workspaces/views.js';
import type { State } from '../../engine/state.js';
import { isManaged } from '../loop-state/managed.js';
import { planBarsContinue } from '../plans/continue.js';
import { hasRunningSubagent } from '../returns/subagents.js';

const MAX_FAILED_STARTS = 2;

/** The one flag behind both the sidebar's count and a run's total. */
export function isResumable(state: State, session: SessionRow): boolean {
  return (
    session.status === 'interrupted' &&
    !isManaged(state, session) &&
    !hasRunningSubagent(state, session) &&
    workspaceStatus(state.must('workspaces', session.workspaceId)) === 'ready'
  );
}

export function continueRefusal(state: State, session: SessionRow): RefusalCode | undefined {
  if (state.must('workspaces', session.workspaceId).archived) return 'workspace_archived';
  if (isManaged(state, session)) return 'session_managed';
  const barredByPlan = planBarsContinue(state, session);
  if (barredByPlan) return barredByPlan;
  if (session.status === 'stopping') return 'session_stopping';
  if (session.status === 'waiting') return 'session_approval_pending';
  if (session.status === 'running') return 'session_running';
  if (session.status === 'queued') return 'session_queue_pending';
  if (hasRunningSubagent(state, session)) return 'session_subagents_running';
  if (session.lastTurn === null) return 'session_empty';
  if (session.failedStarts >= MAX_FAILED_STARTS) return 'session_start_repeat';
  return undefined;
}
