import { hasRunningSubagent } from '../crews/crew.js';
import { planBarsContinue } from '../plans/continue.js';
import { isManaged } from '../sessions/managed.js';
import type { Outcome, RefusalCode } from '#events';
import type { SessionRow } from '../sessions/projection.js';
import type { State } from '../state/state.js';
import { turnQueued } from '../turns/queue.js';
import { workspaceStatus } from '../workspaces/views.js';
import { cutTurnPrompt, NEXT_STEP_PROMPT } from './prompts.js';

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

export function continuation(state: State, session: SessionRow, turnId: string, attended: boolean): Outcome {
  const turn = { turnId, attended, ahead: true, resumes: true };
  const { lastTurn } = session;
  if (!lastTurn || lastTurn.ending.outcome === 'completed') {
    return turnQueued(session, {
      ...turn,
      prompt: NEXT_STEP_PROMPT,
      notice: 'Asked the agent for the next step.',
    });
  }
  // A Continue that is itself cut repeats the first request again, not its own wording.
  const cut = state.must('turns', state.must('turns', lastTurn.id).continues ?? lastTurn.id);
  return turnQueued(session, {
    ...turn,
    prompt: cutTurnPrompt(cut.prompt),
    notice: 'Asked the agent to continue where it was cut off.',
    imageIds: cut.imageIds,
    continues: cut.id,
    origin: cut.origin,
  });
}
