import { z } from 'zod';
import { assignmentIn, purpose } from '../loops/assignment.js';
import { asksForReview } from '../reviews/review.js';
import { reportIn } from '../reviews/summary.js';

/** The turns whose prompt Reprise writes, so that a test has to script them beforehand. */
export const turnKind = z.enum([...purpose.options, 'review', 'report']);
export type TurnKind = z.infer<typeof turnKind>;

export function kindOf(prompt: string): TurnKind | undefined {
  const assignment = assignmentIn(prompt);
  if (assignment) return assignment.purpose;
  if (reportIn(prompt)) return 'report';
  return asksForReview(prompt) ? 'review' : undefined;
}
