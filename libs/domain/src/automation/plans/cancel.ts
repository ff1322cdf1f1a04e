import type { Outcome } from '#events';
import { accept, refuse, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { turnIds } from '../../core/turns/projection.js';
import { cutTurn } from '../../core/turns/stop.js';
import { planBehind, planIds, type PlanRow } from './projection.js';

function stopStage(state: State, plan: PlanRow): Outcome[] {
  const { workspaceId, sessionId } = plan;
  const { queue, activeTurn, lastTurn, cut } = state.must('sessions', sessionId);
  const stages = (turnIds: (string | undefined)[]) =>
    state
      .each(turnIds, (id) => (id === undefined ? [] : state.must('turns', id)))
      .flat()
      .filter((turn) => planBehind(state, turn)?.id === plan.id);

  const withdrawn = stages(queue.map(({ turnId }) => turnId)).map((turn): Outcome => ({
    type: 'TurnWithdrawn',
    data: turnIds(turn),
  }));
  if (activeTurn)
    return [
      ...withdrawn,
      ...stages([activeTurn.id]).flatMap((turn) => cutTurn(turn, { outcome: 'stopped' })),
    ];
  const dismissed: Outcome[] =
    cut && stages([lastTurn?.id]).length > 0
      ? [{ type: 'InterruptionDismissed', data: { workspaceId, sessionId } }]
      : [];
  return [...withdrawn, ...dismissed, { type: 'AgentReleased', data: { workspaceId, sessionId } }];
}

/** Any gate that the plan ever had will do, so no approval can get in Cancel's way. */
export function cancelPlan(
  state: State,
  current: PlanRow,
  gateId = current.lastGate,
): Decision<{ duplicate: boolean }> {
  const gate = state.get('gates', gateId);
  if (gate?.sessionId !== current.sessionId) return refuse('plan_stale');
  const plan = state.must('plans', gate.planId);
  if (plan.id !== current.id && plan.status !== 'cancelled') return refuse('plan_stale');
  if (plan.status === 'cancelled' || plan.status === 'completed')
    return accept([], () => ({ duplicate: true }));
  return accept([{ type: 'PlanCancelled', data: planIds(plan) }, ...stopStage(state, plan)], () => ({
    duplicate: false,
  }));
}
