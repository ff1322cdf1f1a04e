import type { Outcome, PlanProposal } from '#events';
import type { Context } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { turnIds, type TurnRow } from '../../core/turns/projection.js';
import { planOf } from './projection.js';

/** Only such a turn is asked for a plan, and only it may propose one. */
export function isPlanningTurn(state: State, turn: TurnRow): boolean {
  const session = state.must('sessions', turn.sessionId);
  return (
    session.mode === 'orchestrator' &&
    session.kind === 'chat' &&
    turn.origin === null &&
    planOf(state, session)?.status !== 'running'
  );
}

export const planProposed = (turn: TurnRow, { goal, stages }: PlanProposal, { newId }: Context): Outcome => ({
  type: 'PlanProposed',
  data: { ...turnIds(turn), planId: newId(), gate: newId(), goal, stages },
});
