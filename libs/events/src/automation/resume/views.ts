import { z } from 'zod';
import { waitReason } from '../../core/turns/views.js';
import { time } from '../../engine/fields.js';

export const resumeTally = z.object({
  runId: z.string(),
  total: z.int(),
  resumed: z.array(z.string()),
  waiting: z.array(z.object({ sessionId: z.string(), reason: waitReason })),
  skipped: z.array(z.object({ sessionId: z.string(), code: z.string() })),
  failed: z.array(z.object({ sessionId: z.string(), error: z.string() })),
  cancelled: z.boolean(),
});
export type ResumeTally = z.infer<typeof resumeTally>;

export const resumeRunView = resumeTally.extend({
  status: z.enum(['running', 'finished']),
  startedAt: time,
  finishedAt: time.nullable(),
  /** The skipped and failed sessions that still need the owner, each with the reason. */
  needsOwner: z.array(z.object({ sessionId: z.string(), title: z.string(), reason: z.string() })),
});
export type ResumeRunView = z.infer<typeof resumeRunView>;

export const resumeAnswer = z.object({ runId: z.string().nullable(), total: z.int() });
export type ResumeAnswer = z.infer<typeof resumeAnswer>;
