import { IconCircle, IconCircleCheck, IconCircleMinus, IconCircleX, IconLoader2 } from '@tabler/icons-react';
import type { PlanView, StageView } from '#events';
import type { Look } from '../../engine/theme/look';
import { CHECKING_STAGE } from '../../core/sessions/statuses';

export const STAGE_LOOKS: Record<StageView['status'], Look> = {
  pending: { word: 'To do', icon: IconCircle, tone: 'quiet' },
  running: { word: 'Under way', icon: IconLoader2, tone: 'accent' },
  verifying: CHECKING_STAGE,
  completed: { word: 'Done', icon: IconCircleCheck, tone: 'success' },
  failed: { word: 'Failed', icon: IconCircleX, tone: 'danger' },
  cancelled: { word: 'Cancelled', icon: IconCircleMinus, tone: 'quiet' },
};

export const isUnfinished = ({ status }: PlanView): boolean => status === 'awaiting' || status === 'running';
