import type { DeliveryStage } from '#events';
import type { Tone } from '../../engine/theme/tone';

export const STAGE_TONES: Record<DeliveryStage, Tone> = {
  ready_to_land: 'success',
  landing: 'accent',
  in_review: 'accent',
  ci_failing: 'danger',
  conflicts: 'warning',
  changes_requested: 'warning',
  approved: 'success',
  merged: 'success',
  closed: 'quiet',
};
