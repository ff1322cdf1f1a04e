import type { Outcome, TurnEnding } from '#events';
import type { SessionRow } from '../../core/sessions/projection.js';
import { isolated } from '../../core/workspaces/faults.js';
import { acceptSteps, type Context, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { pendingReturnOf } from '../returns/projection.js';
import { continueRefusal, isResumable } from './continue.js';
import { AUTO_RESUMES_PER_HOUR } from './projection.js';
import { clockWentBack } from '../../engine/clock.js';

const HOUR_MS = 3_600_000;

export const GAVE_UP = `Automatic resume has tried ${AUTO_RESUMES_PER_HOUR} times within an hour, and has given up. Continue when the cause is mended.`;

export const resumesByItself = (ending: TurnEnding): boolean =>
  'cause' in ending && ['restart', 'transient', 'quota'].includes(ending.cause);

function resume(state: State, session: SessionRow, pauseSeconds: number, now: number): Outcome[] {
  const { id: sessionId, workspaceId, lastTurn, activeAt } = session;
  if (!lastTurn || !resumesByItself(lastTurn.ending)) return [];
  if (!isResumable(state, session) || continueRefusal(state, session)) return [];
  // Its root was told that it failed, and would never hear of a second try.
  if (session.rootSessionId !== null && !pendingReturnOf(state, sessionId)) return [];
  const { times = [], gaveUpOn } = state.get('autoResumes', sessionId) ?? {};
  if (gaveUpOn === lastTurn.id) return [];

  const data = { workspaceId, sessionId, turnId: lastTurn.id };
  if (times.filter((time) => Math.abs(now - Date.parse(time)) < HOUR_MS).length >= AUTO_RESUMES_PER_HOUR)
    return [{ type: 'AutoResumeGivenUp', data }];
  const isTransient = 'cause' in lastTurn.ending && lastTurn.ending.cause === 'transient';
  const isPausing =
    now < Date.parse(activeAt) + pauseSeconds * 1000 && !clockWentBack(activeAt, new Date(now).toISOString());
  return isTransient && isPausing ? [] : [{ type: 'SessionAutoResumed', data }];
}

/** `pauseSeconds` follows a transient failure. After a usage limit, the turn waits for the reset. */
export const resumeAutomatically = (
  state: State,
  host: string,
  pauseSeconds: number,
  { now }: Context,
): Decision =>
  acceptSteps(
    state
      .find('sessions', { host, status: 'interrupted' })
      .map(({ id, workspaceId }) =>
        isolated({ workspaceId, during: 'admission' }, (current) =>
          resume(current, current.must('sessions', id), pauseSeconds, Date.parse(now)),
        ),
      ),
  );
