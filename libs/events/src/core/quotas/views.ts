import { z } from 'zod';
import { time } from '../../engine/fields.js';

/** The provider says that a limit is near. */
export const quotaWarning = z.object({
  /** The share that is used, from 0 to 1. */
  utilization: z.number().nullable(),
  resetAt: time.nullable(),
});
export type QuotaWarning = z.infer<typeof quotaWarning>;

export const quotaView = z.object({
  /** While this is set, nothing starts on the agent. */
  quotaUntil: time.nullable(),
  quotaWarning: quotaWarning.nullable(),
});
export type QuotaView = z.infer<typeof quotaView>;
