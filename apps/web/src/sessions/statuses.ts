import {
  IconCircleDashed,
  IconClock,
  IconHandStop,
  IconLoader2,
  IconPlayerPause,
  IconPlayerStop,
  type Icon,
} from '@tabler/icons-react';
import type { SessionStatus } from '#events';
import type { Tone } from '../theme/tone';

export interface Look {
  word: string;
  icon: Icon;
  tone: Tone;
}

export const STATUSES: Record<SessionStatus, Look> = {
  idle: { word: 'Idle', icon: IconCircleDashed, tone: 'quiet' },
  queued: { word: 'Queued', icon: IconClock, tone: 'quiet' },
  running: { word: 'Working', icon: IconLoader2, tone: 'accent' },
  waiting: { word: 'Awaiting approval', icon: IconHandStop, tone: 'warning' },
  stopping: { word: 'Stopping', icon: IconPlayerStop, tone: 'quiet' },
  interrupted: { word: 'Interrupted', icon: IconPlayerPause, tone: 'danger' },
};
