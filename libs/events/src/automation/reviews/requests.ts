import { z } from 'zod';
import { settingsChange } from '../../core/agents/settings.js';
import { id, text } from '../../engine/fields.js';
import { nothing } from '../../engine/nothing.js';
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

export const reviewResults = {
  VerdictSubmissionRequested: nothing,
  FindingsAsTasksRequested: z.object({ added: z.int() }),
};
