import {
  IconCircle,
  IconCircleCheck,
  IconCircleHalf2,
  IconCircleX,
  IconProgressCheck,
  IconShieldCheck,
} from '@tabler/icons-react';
import type { TaskView } from '#events';
import type { Look } from '../../engine/theme/look';

export function taskLook({ status, evidence, failure, checkRunId, lane }: TaskView): Look {
  if (evidence === 'checked') return { word: 'Checked by Reprise', icon: IconShieldCheck, tone: 'success' };
  if (status === 'done') return { word: 'Reported done', icon: IconCircleCheck, tone: 'quiet' };
  if (status === 'verifying') return { word: 'Being checked', icon: IconProgressCheck, tone: 'accent' };
  if (status === 'in_progress') return { word: 'In progress', icon: IconCircleHalf2, tone: 'accent' };
  if (lane?.stage === 'stuck') return { word: 'Stuck', icon: IconCircleX, tone: 'danger' };
  if (failure) return { word: checkRunId ? 'Claim failed' : 'Reopened', icon: IconCircleX, tone: 'danger' };
  return { word: 'To do', icon: IconCircle, tone: 'quiet' };
}
