import { isUnverified } from '#events';
import { accept, mapAnswer, refuse, type Deciders } from '../../engine/decision.js';
import { approveStage } from './approve.js';
import { cancelPlan } from './cancel.js';
import { planOf } from './projection.js';
import { isPlanningTurn, planProposed } from './propose.js';

export const planDeciders: Deciders = {
  PlanProposalRequested(state, { sessionId, ...proposal }, context) {
    const { activeTurn } = state.must('sessions', sessionId);
    const turn = activeTurn && !activeTurn.stopping ? state.must('turns', activeTurn.id) : undefined;
    return turn && isPlanningTurn(state, turn)
      ? accept([planProposed(turn, proposal, context)])
      : refuse('plan_not_asked_for');
  },

  PlanActionRequested(state, { sessionId, action, gate }, context) {
    // A published request can arrive long after it was meant, when another gate is open.
    if (gate === undefined && isUnverified(context.actor))
      return refuse('invalid_request', 'gate: a published action must name its gate.');
    const plan = planOf(state, state.must('sessions', sessionId));
    if (!plan) return refuse('plan_missing');
    if (action === 'cancel') return cancelPlan(state, plan, gate);
    return mapAnswer(approveStage(state, plan, { action, gate }, context), ({ duplicate }) => ({
      duplicate,
    }));
  },
};
