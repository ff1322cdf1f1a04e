import { IconCircleCheck, IconHourglassHigh, IconLock, IconPlayerStop } from '@tabler/icons-react';
import { isAtGate, type SessionSummary } from '#events';
import type { Look } from '../../engine/theme/look';
import { AT_GATE, AWAITING_ANSWER, CHECKING_STAGE, isCheckingStage, isLimitOver, STATUSES } from './statuses';
import classes from './status.module.css';

/** Causes that say more than "Queued" or "Interrupted" would. */
const CAUSES: Partial<Record<NonNullable<SessionSummary['cause']>, Partial<Look>>> = {
  quota: { word: 'Usage limit', icon: IconHourglassHigh, tone: 'warning' },
  stalled: { word: 'Stalled' },
  unfinished: { word: 'Unfinished' },
  context_full: { word: 'Context full' },
  auth: { word: 'Signed out', icon: IconLock },
};

export function sessionLook(session: SessionSummary): Look {
  const { status, cause, lastOutcome } = session;
  if (isAtGate(session)) return AT_GATE;
  if (session.status === 'idle' && session.stageAwaitsAnswer) return AWAITING_ANSWER;
  if (isCheckingStage(session)) return CHECKING_STAGE;
  if (isLimitOver(session)) return STATUSES.interrupted;
  if (status !== 'idle') return { ...STATUSES[status], ...(cause && CAUSES[cause]) };
  if (lastOutcome === 'completed') return { word: 'Finished', icon: IconCircleCheck, tone: 'quiet' };
  return lastOutcome === 'stopped' ? { word: 'Stopped', icon: IconPlayerStop, tone: 'quiet' } : STATUSES.idle;
}

export function StatusIcon({ session }: { session: SessionSummary }) {
  const { word, icon: Glyph, tone } = sessionLook(session);
  return (
    <Glyph size={14} title={word} data-tone={tone} data-status={session.status} className={classes.icon} />
  );
}

export function StatusLabel({ session }: { session: SessionSummary }) {
  const { word, icon: Glyph, tone } = sessionLook(session);
  return (
    <output aria-label="Status" data-tone={tone} className={classes.label}>
      <Glyph size={14} data-status={session.status} className={classes.icon} />
      {word}
    </output>
  );
}
