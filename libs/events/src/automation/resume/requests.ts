import { z } from 'zod';
import { id } from '../../engine/fields.js';
import { nothing } from '../../engine/nothing.js';
import { resumeAnswer } from './views.js';

export const resumeAll = z.strictObject({
  sessionIds: z.array(id).max(1000).optional(),
  crewMode: z.boolean().optional(),
});
export type ResumeAll = z.infer<typeof resumeAll>;

export const resumeRequests = {
  ContinueRequested: z.strictObject({ sessionId: id }),
  ResumeAllRequested: resumeAll,
  ResumeCancellationRequested: z.strictObject({ runId: id }),
};

export const resumeResults = {
  ContinueRequested: z.object({ turnId: z.string() }),
  ResumeAllRequested: resumeAnswer,
  ResumeCancellationRequested: nothing,
};
