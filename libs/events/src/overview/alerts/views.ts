import { z } from 'zod';

export const alertKind = z.enum(['needs_you', 'blocked', 'completed']);

/** News for an owner who is not at the dashboard. */
export const alertView = z.object({
  kind: alertKind,
  title: z.string(),
  message: z.string(),
  /** Where in the dashboard to go. */
  path: z.string(),
});
export type Alert = z.infer<typeof alertView>;
