import type { DeliveryStage } from './stage.js';

export const STAGE_WORDS: Record<DeliveryStage, string> = {
  ready_to_land: 'Ready to land',
  landing: 'Landing',
  in_review: 'In review',
  ci_failing: 'CI failing',
  conflicts: 'Conflicts',
  changes_requested: 'Changes requested',
  approved: 'Approved',
  merged: 'Merged',
  closed: 'Closed',
};
