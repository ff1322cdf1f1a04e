import { isPlanFooter } from '../plans/read-plan.js';
import { planOf } from '../plans/projection.js';
import type { Reaction } from '../../engine/decision.js';
import { replyOf } from '../../core/transcript/reply.js';
import { turnIds } from '../../core/turns/projection.js';
import { readOffer } from '../../core/transcript/read-offer.js';

export const makeOffers: Reaction = {
  TurnEnded({ data: { sessionId, turnId, outcome } }, state) {
    const session = state.must('sessions', sessionId);
    if (outcome !== 'completed' || session.status !== 'idle') return [];
    const turn = state.must('turns', turnId);
    const { offer } = readOffer(replyOf(state, turn));
    // Beside a real plan's chips, a second set with the same labels would do nothing.
    const status = planOf(state, session)?.status;
    const mimicsThePlan = offer && isPlanFooter(offer) && (status === 'awaiting' || status === 'running');
    return offer && !mimicsThePlan ? [{ type: 'OfferMade', data: { ...turnIds(turn), offer } }] : [];
  },
};
