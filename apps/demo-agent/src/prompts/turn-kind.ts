import { z } from 'zod';
import { assignmentIn, purpose } from './assignment.js';
import { asksForReview, reportIn } from './reviews.js';

/** The turns whose prompt Reprise writes, so that a test has to script them beforehand. */
export const turnKind = z.enum([...purpose.options, 'review', 'report']);
export type TurnKind = z.infer<typeof turnKind>;

export function kindOf(prompt: string): TurnKind | undefined {
  const assignment = assignmentIn(prompt);
  if (assignment) return assignment.purpose;
  if (reportIn(prompt)) return 'report';
  return asksForReview(prompt) ? 'review' : undefined;
}
