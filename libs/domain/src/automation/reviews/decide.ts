import { agentActor } from '#events';
import { accept, refuse, type Deciders } from '../../engine/decision.js';
import { findingsAsTasks } from './findings.js';
import { reviewIds } from './projection.js';

export const reviewDeciders: Deciders = {
  VerdictSubmissionRequested(state, { sessionId, ...verdict }, { actor }) {
    const review = state.get('reviews', sessionId);
    if (!review || actor !== agentActor(sessionId)) return refuse('not_the_reviewer');
    return review.status === 'open'
      ? accept([{ type: 'VerdictGiven', data: { ...reviewIds(review), verdict } }])
      : refuse('review_over');
  },

  FindingsAsTasksRequested(state, { sessionId }, context) {
    const review = state.get('reviews', sessionId);
    if (!review?.verdict?.findings.length) return refuse('review_no_findings');
    if (state.must('workspaces', review.workspaceId).archived) return refuse('workspace_archived');
    const outcomes = findingsAsTasks(state, review, context);
    if (outcomes.length === 0 && !review.findingsAdded) return refuse('too_many_tasks');
    return accept(outcomes, () => ({ added: outcomes.filter(({ type }) => type === 'TaskCreated').length }));
  },
};
