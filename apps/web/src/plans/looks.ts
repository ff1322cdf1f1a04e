import {
  IconCircle,
  IconCircleCheck,
  IconCircleMinus,
  IconCircleX,
  IconListCheck,
  IconLoader2,
} from '@tabler/icons-react';
import type { PlanView, SessionSummary, StageView } from '#events';
import type { Look } from '../sessions/statuses';

export const STAGE_LOOKS: Record<StageView['status'], Look> = {
  pending: { word: 'To do', icon: IconCircle, tone: 'quiet' },
  running: { word: 'Under way', icon: IconLoader2, tone: 'accent' },
  verifying: { word: 'Checking', icon: IconListCheck, tone: 'accent' },
  completed: { word: 'Done', icon: IconCircleCheck, tone: 'success' },
  failed: { word: 'Failed', icon: IconCircleX, tone: 'danger' },
  cancelled: { word: 'Cancelled', icon: IconCircleMinus, tone: 'quiet' },
};

export const AT_GATE: Look = { word: 'Plan to approve', icon: IconListCheck, tone: 'warning' };

/** Between a stage's turn and its verdict, the session is idle while its plan runs. */
export const isCheckingStage = ({ status, planStatus }: SessionSummary): boolean =>
  status === 'idle' && planStatus === 'running';

export const isUnfinished = ({ status }: PlanView): boolean => status === 'awaiting' || status === 'running';
