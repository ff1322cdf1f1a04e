import { z } from 'zod';

/** How far a workspace's work is on its way into the base branch. */
export const deliveryStage = z.enum([
  'ready_to_land',
  'landing',
  'in_review',
  'ci_failing',
  'conflicts',
  'changes_requested',
  'approved',
  'merged',
  'closed',
]);
export type DeliveryStage = z.infer<typeof deliveryStage>;
