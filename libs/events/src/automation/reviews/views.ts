import { z } from 'zod';
import { title } from '../../engine/fields.js';
import { LIMITS } from '../../engine/limits.js';

export const finding = z.strictObject({
  title: title.describe('What is wrong, in one line.'),
  severity: title.max(40).describe('"blocker", "major" or "minor".'),
  detail: z.string().max(LIMITS.text).describe('Where it is, how it fails, and what would fix it.'),
});

export const verdict = z.strictObject({
  approved: z.boolean().describe('True only if the work can ship as it is.'),
  findings: z.array(finding).max(100),
});
export type Verdict = z.infer<typeof verdict>;

export const reviewView = z.object({
  /** `open` until its reviewer completes a turn; `dropped` if it was stopped before that. */
  status: z.enum(['open', 'completed', 'dropped']),
  /** Null unless the reviewer called submit_review. */
  verdict: verdict.nullable(),
  findingsAdded: z.boolean(),
  /** The final review of an auto-loop. */
  forLoop: z.boolean(),
});
export type ReviewView = z.infer<typeof reviewView>;
