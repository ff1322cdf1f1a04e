import {
  IconCircleDashed,
  IconClock,
  IconHandStop,
  IconListCheck,
  IconLoader2,
  IconMessageQuestion,
  IconPlayerPause,
  IconPlayerStop,
} from '@tabler/icons-react';
import type { SessionStatus, SessionSummary } from '#events';
import type { Look } from '../../engine/theme/look';

export const STATUSES: Record<SessionStatus, Look> = {
  idle: { word: 'Idle', icon: IconCircleDashed, tone: 'quiet' },
  queued: { word: 'Queued', icon: IconClock, tone: 'quiet' },
  running: { word: 'Working', icon: IconLoader2, tone: 'accent' },
  waiting: { word: 'Awaiting approval', icon: IconHandStop, tone: 'warning' },
  stopping: { word: 'Stopping', icon: IconPlayerStop, tone: 'quiet' },
  interrupted: { word: 'Interrupted', icon: IconPlayerPause, tone: 'danger' },
};

export const AT_GATE: Look = { word: 'Plan to approve', icon: IconListCheck, tone: 'warning' };
export const AWAITING_ANSWER: Look = { word: 'Awaiting answer', icon: IconMessageQuestion, tone: 'warning' };
export const CHECKING_STAGE: Look = { word: 'Checking', icon: IconListCheck, tone: 'accent' };

/** Between a stage's turn and its verdict, the session is idle while its plan runs. */
export const isCheckingStage = ({ status, planStatus, stageAwaitsAnswer }: SessionSummary): boolean =>
  status === 'idle' && planStatus === 'running' && !stageAwaitsAnswer;

/** The agent's own message still says to wait. */
export const isLimitOver = ({ status, cause, quotaUntil }: SessionSummary): boolean =>
  status === 'interrupted' && cause === 'quota' && quotaUntil === null;
