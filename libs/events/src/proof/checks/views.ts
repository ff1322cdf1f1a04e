import { z } from 'zod';
import { time } from '../../engine/fields.js';

export const DEFAULT_CHECK_TIMEOUT_SECONDS = 1800;

export const checkResult = z.object({
  name: z.string(),
  command: z.string(),
  passed: z.boolean(),
  /** Null when a signal or the time-out ended it. */
  exitCode: z.int().nullable(),
  timedOut: z.boolean(),
  durationMs: z.int(),
  /** The end of what it printed. */
  output: z.string(),
});
export type CheckResult = z.infer<typeof checkResult>;

export const checkRunView = z.object({
  id: z.string(),
  /** The run at a loop's start, which shows what fails already. */
  baseline: z.boolean(),
  status: z.enum(['running', 'finished', 'cut']),
  /** The git tree that the checks ran on. */
  tree: z.string().nullable(),
  results: z.array(checkResult),
  startedAt: time,
});
export type CheckRunView = z.infer<typeof checkRunView>;
