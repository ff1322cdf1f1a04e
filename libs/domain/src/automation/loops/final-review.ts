import type { Outcome } from '#events';
import { continuation } from '../../core/turns/continuation.js';
import type { Context, Reaction } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import type { TaskRow } from '../../proof/tasks/projection.js';
import { loopOrigin, type LoopRow } from '../loop-state/projection.js';
import { filledContext } from '../../core/sessions/full-context.js';
import { findingsAsTasks } from '../reviews/findings.js';
import { reviewOpened } from '../reviews/open.js';
import { ownersOpenReviews, type ReviewRow } from '../reviews/projection.js';
import { blocked, liftBlock } from './block.js';

const MAX_ROUNDS = 3;

const AFTER_FULL_CONTEXT =
  'The last reviewer’s context filled up before it gave a verdict. Read the changes one path at a time, the riskiest first, and leave out generated files.';

/** A review speaks only for the finalization that was done when it began. */
function reviewOf(state: State, { reviewId }: LoopRow, finalization: TaskRow): ReviewRow | undefined {
  const review = reviewId === null ? undefined : state.must('reviews', reviewId);
  return review && review.position > finalization.doneAt ? review : undefined;
}

export function isApproved(state: State, loop: LoopRow, finalization: TaskRow): boolean {
  const review = reviewOf(state, loop, finalization);
  return loop.finalReview === null || (review?.status === 'completed' && review.verdict?.approved === true);
}

/** Continues the review that was interrupted, or begins the next round. One whose context is full begins anew. */
export function queueFinalReview(
  state: State,
  loop: LoopRow,
  finalization: TaskRow,
  { newId }: Context,
): Outcome[] {
  const { id: workspaceId, finalReview: settings, iteration } = loop;
  if (!settings) return [];
  const review = reviewOf(state, loop, finalization);
  const open = review?.status === 'open' ? state.must('sessions', review.id) : undefined;
  const full = filledContext(open?.lastTurn?.ending) ? open : undefined;
  const cut = full ? undefined : open;
  const [turnId, sessionId] = [newId(), cut?.id ?? newId()];
  const dismissed: Outcome[] = full
    ? [{ type: 'InterruptionDismissed', data: { workspaceId, sessionId: full.id } }]
    : [];
  return [
    ...dismissed,
    ...(cut
      ? [continuation(state, cut, turnId, false)]
      : reviewOpened(
          state,
          { workspaceId, sessionId, settings, forLoop: true, instructions: full && AFTER_FULL_CONTEXT },
          { turnId, origin: loopOrigin(loop) },
        )),
    {
      type: 'LoopTurnQueued',
      data: { workspaceId, sessionId, turnId, purpose: 'review', taskId: null, iteration },
    },
  ];
}

export const hasCutReview = (state: State, workspaceId: string): boolean =>
  ownersOpenReviews(state, workspaceId).some(({ id }) => state.must('sessions', id).status === 'interrupted');

export const followReviews: Reaction = {
  ReviewCompleted({ data: { workspaceId, sessionId } }, state, context) {
    const review = state.must('reviews', sessionId);
    const loop = state.get('loops', workspaceId);
    if (!loop?.enabled || loop.reviewId !== sessionId || review.verdict?.approved) return [];
    const detail = `The reviewer did not approve the work in ${MAX_ROUNDS} rounds. Read the last review, then resume or stop the loop.`;
    return [
      ...findingsAsTasks(state, review, context),
      ...(loop.rejections >= MAX_ROUNDS ? [blocked(workspaceId, 'review_unresolved', detail)] : []),
    ];
  },
  TurnQueued: liftBlock('review_failed', hasCutReview),
  ReviewDropped: liftBlock('review_failed', hasCutReview),
};
