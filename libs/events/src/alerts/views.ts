import { z } from 'zod';

export const alertKind = z.enum(['needs_you', 'blocked', 'completed']);

/** News for an owner who is not at the dashboard. */
export interface Alert {
  kind: z.infer<typeof alertKind>;
  title: string;
  message: string;
  /** Where in the dashboard to go. */
  path: string;
}
