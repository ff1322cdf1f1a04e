import { z } from 'zod';
import { id, text } from '../fields.js';
import { settingsChange } from '../sessions/settings.js';
import { verdict } from './views.js';

export const newReview = z.strictObject({
  settings: settingsChange.optional(),
  instructions: text.optional(),
  returnToSession: z.boolean().optional(),
});
export type NewReview = z.infer<typeof newReview>;

export const reviewRequests = {
  ReviewRequested: newReview.extend({ workspaceId: id }),
  VerdictSubmissionRequested: verdict.extend({ sessionId: id }),
  FindingsAsTasksRequested: z.strictObject({ sessionId: id }),
};
