import { returnKind, type Outcome, type TurnEnding } from '#events';
import type { State } from '../../engine/state.js';
import type { SessionRow } from '../sessions/projection.js';
import { isPaused, isReserved } from '../sessions/queue.js';
import { turnIds, type TurnRow } from './projection.js';

export const stoppableTurnId = ({ activeTurn, status, queue }: SessionRow): string | undefined =>
  activeTurn?.id ?? (status === 'queued' ? queue[0]?.turnId : undefined);

/** A queued turn ends at once. An active one ends when its worker has closed its processes. */
export function cutTurn(turn: TurnRow, ending: TurnEnding): Outcome[] {
  if (turn.stage === 'over' || turn.ending?.outcome === 'stopped') return [];
  const stopping: Outcome = { type: 'TurnStopping', data: { ...turnIds(turn), ending } };
  return turn.stage === 'active'
    ? [stopping]
    : [stopping, { type: 'TurnEnded', data: { ...turnIds(turn), workedMs: 0, ...ending } }];
}

const isReport = ({ origin, resumes }: TurnRow) => !resumes && returnKind.safeParse(origin?.feature).success;

export function stopSession(state: State, session: SessionRow): Outcome[] {
  const turnId = stoppableTurnId(session);
  if (turnId === undefined) return [];
  const turn = state.must('turns', turnId);
  // These would run although the queue is paused. A report is sent only once, so it waits instead.
  const ahead = session.queue.filter(
    (queued) =>
      queued.starts !== 'whenOpen' &&
      queued.turnId !== turnId &&
      !isReport(state.must('turns', queued.turnId)),
  );
  return [
    ...ahead.map(({ turnId }): Outcome => ({
      type: 'TurnWithdrawn',
      data: turnIds(state.must('turns', turnId)),
    })),
    // A message sent since the last Stop unpaused the queue, which this Stop pauses again.
    ...cutTurn(isPaused(session) ? turn : { ...turn, ending: null }, { outcome: 'stopped' }),
  ];
}

/** A Stop meant for a turn that is over must not hit the next one. */
export const isLateStop = (session: SessionRow, turnId: string | undefined): boolean =>
  turnId !== undefined && turnId !== (stoppableTurnId(session) ?? session.lastTurn?.id);

export function stopTurn(state: State, session: SessionRow): Outcome[] {
  const data = { workspaceId: session.workspaceId, sessionId: session.id };
  if (session.status === 'interrupted') return [{ type: 'InterruptionDismissed', data }];
  return session.status === 'idle' && (session.keepsAgent || isReserved(session))
    ? [{ type: 'AgentReleased', data }]
    : stopSession(state, session);
}

export const busySessionsIn = (state: State, workspaceId: string): SessionRow[] =>
  state
    .each(['running', 'waiting', 'stopping', 'queued'] as const, (status) =>
      state.find('sessions', { workspaceId, status }),
    )
    .flat();
