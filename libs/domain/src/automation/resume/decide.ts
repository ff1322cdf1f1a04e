import type { Outcome, RefusalCode } from '#events';
import { continuation } from '../../core/turns/continuation.js';
import { takeBackTurn } from '../../core/turns/take-back.js';
import { accept, refuse, type Deciders } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { pendingReturnOf } from '../returns/projection.js';
import { continueRefusal, isResumable } from './continue.js';
import { runningResume, type ResumeRunRow } from './projection.js';

/** Keeps a run's events within the size limit. The rest stay resumable, for another press. */
const MAX_CANDIDATES = 1000;

function resumableSessionIds(state: State): string[] {
  const interrupted = state.find('sessions', { status: 'interrupted' });
  return state.each(interrupted, (session) => (isResumable(state, session) ? [session.id] : [])).flat();
}

/** Leaves out the sub-agents that continuing their root will continue. */
export function foldCrews(state: State, sessionIds: string[]): string[] {
  const listed = new Set(sessionIds);
  const resumesWithRoot = (id: string) => {
    const rootId = state.get('sessions', id)?.rootSessionId;
    return (
      rootId &&
      listed.has(rootId) &&
      isResumable(state, state.must('sessions', rootId)) &&
      pendingReturnOf(state, id)
    );
  };
  return state.each(sessionIds, (id) => (resumesWithRoot(id) ? [] : id)).flat();
}

function reasonToSkip(state: State, sessionId: string): RefusalCode | undefined {
  const session = state.get('sessions', sessionId);
  if (!session) return 'session_not_found';
  return session.status === 'interrupted' ? continueRefusal(state, session) : 'turn_not_failed';
}

function takeBack(state: State, run: ResumeRunRow): Outcome[] {
  const takenBack = state.each(run.candidates, ({ sessionId, turnId }): Outcome[] => {
    const turn = turnId === null ? undefined : state.get('turns', turnId);
    if (!turn) return [];
    // One whose agent is starting is counted once that is closed, so a finished run leaves nothing stopping.
    const skipped: Outcome[] =
      turn.stage === 'queued'
        ? [{ type: 'SessionResumeSkipped', data: { runId: run.id, sessionId, code: 'resume_cancelled' } }]
        : [];
    return [...skipped, ...takeBackTurn(turn)];
  });
  return takenBack.flat();
}

export const resumeDeciders: Deciders = {
  ContinueRequested(state, { sessionId }, { newId }) {
    const session = state.must('sessions', sessionId);
    const refusal = continueRefusal(state, session);
    const turnId = newId();
    return refusal
      ? refuse(refusal)
      : accept([continuation(state, session, turnId, true)], () => ({ turnId }));
  },

  ResumeAllRequested(state, request, { newId }) {
    const running = runningResume(state);
    if (running)
      return {
        ...refuse('resume_all_running'),
        facts: { runId: running.id, total: running.candidates.length },
      };
    const wanted = [...new Set(request.sessionIds ?? resumableSessionIds(state))];
    const sessionIds = (request.crewMode ? foldCrews(state, wanted) : wanted).slice(0, MAX_CANDIDATES);
    const total = sessionIds.length;
    if (total === 0) return accept([], () => ({ runId: null, total }));

    const runId = newId();
    const judged = state.each(
      sessionIds,
      (sessionId): { sessionId: string; turnId: string | null; outcome: Outcome } => {
        const code = reasonToSkip(state, sessionId);
        if (code)
          return {
            sessionId,
            turnId: null,
            outcome: { type: 'SessionResumeSkipped', data: { runId, sessionId, code } },
          };
        const turnId = newId();
        return {
          sessionId,
          turnId,
          outcome: continuation(state, state.must('sessions', sessionId), turnId, false),
        };
      },
    );
    const candidates = judged.map(({ sessionId, turnId }) => ({ sessionId, turnId }));
    return accept(
      [
        { type: 'ResumeAllStarted', data: { runId, total, candidates } },
        ...judged.map(({ outcome }) => outcome),
      ],
      () => ({ runId, total }),
    );
  },

  ResumeCancellationRequested(state, { runId }) {
    const run = state.get('resumeRuns', runId);
    if (!run) return refuse('resume_run_not_found');
    const isOver = run.status === 'finished' || run.cancelled;
    return accept(isOver ? [] : [{ type: 'ResumeAllCancelled', data: { runId } }, ...takeBack(state, run)]);
  },
};
