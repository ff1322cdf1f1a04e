import {
  IconAlertTriangle,
  IconCircleCheck,
  IconClock,
  IconPlayerStop,
  IconRepeat,
} from '@tabler/icons-react';
import type { LoopPhase, LoopView, WorkspaceOverview } from '#events';
import type { Look } from '../../engine/theme/look';

/** What both the overview and the loop's own view tell of it. */
export type Loop = NonNullable<WorkspaceOverview['loop']>;

export const PHASES: Record<LoopPhase, string> = {
  grooming: 'Grooming',
  execution: 'Execution',
  finalization: 'Finalization',
};

export const LOOP_STATES: Record<LoopView['state'], Look> = {
  active: { word: 'Running', icon: IconRepeat, tone: 'accent' },
  waiting: { word: 'Waiting', icon: IconClock, tone: 'warning' },
  blocked: { word: 'Blocked', icon: IconAlertTriangle, tone: 'danger' },
  completed: { word: 'Completed', icon: IconCircleCheck, tone: 'success' },
  stopped: { word: 'Stopped', icon: IconPlayerStop, tone: 'quiet' },
};
