import { z } from 'zod';
import { time } from '../../engine/fields.js';

/** A branch on its way into its base. */
export const landingView = z.object({
  /** `fixing` while its agent fixes what stood in the way. */
  status: z.enum(['queued', 'checking', 'fixing', 'landed', 'failed']),
  into: z.string(),
  squash: z.boolean(),
  /** The branch's commit that was queued. Null if it never got that far. */
  commit: z.string().nullable(),
  /** Where the base stood before, and after. */
  landed: z.object({ from: z.string(), to: z.string() }).nullable(),
  /** How often it has gone back to its agent. */
  rounds: z.int(),
  /** It has failed, or waits for the owner's checkout. */
  needsOwner: z.boolean(),
  /** What was seen, or what is in the way, as a sentence. */
  detail: z.string().nullable(),
  /** Those that conflict, or are in the way. */
  files: z.array(z.string()),
  /** The end of what the failing checks printed. */
  output: z.string(),
  at: time,
});
export type LandingView = z.infer<typeof landingView>;
