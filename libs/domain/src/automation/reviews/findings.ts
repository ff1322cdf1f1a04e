import { LIMITS, type Outcome } from '#events';
import type { Context } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { taskCreated } from '../../proof/tasks/create.js';
import { reviewIds, type ReviewRow } from './projection.js';

export function findingsAsTasks(state: State, review: ReviewRow, context: Context): Outcome[] {
  const { total } = state.must('taskLists', review.workspaceId);
  const findings = review.findingsAdded
    ? []
    : (review.verdict?.findings.slice(0, LIMITS.tasks - total) ?? []);
  const tasks = findings.map(({ title, severity, detail }, index) =>
    taskCreated(
      review.workspaceId,
      { title, description: `Found in review (${severity}). ${detail}`, role: 'work' },
      total + index,
      context,
    ),
  );
  return tasks.length === 0 ? [] : [...tasks, { type: 'FindingsAdded', data: reviewIds(review) }];
}
