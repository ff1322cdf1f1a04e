import { z } from 'zod';
import { deliveryStage } from '../../core/workspaces/stage.js';

/** `progress` is a new stage that needs nobody. */
export const alertKind = z.enum(['needs_you', 'blocked', 'completed', 'progress']);

/** News for an owner who is not at the dashboard. */
export const alertView = z.object({
  kind: alertKind,
  title: z.string(),
  message: z.string(),
  /** Where in the dashboard to go. */
  path: z.string(),
  /** Set if the news is that the workspace has reached this stage. */
  stage: deliveryStage.optional(),
});
export type Alert = z.infer<typeof alertView>;
