import { IconCircleCheck, IconPlayerStop } from '@tabler/icons-react';
import type { SessionSummary } from '#events';
import classes from './status.module.css';
import { STATUSES, type Look } from './statuses';

function lookOf({ status, lastOutcome }: SessionSummary): Look {
  if (status !== 'idle') return STATUSES[status];
  if (lastOutcome === 'completed') return { word: 'Finished', icon: IconCircleCheck, tone: 'quiet' };
  return lastOutcome === 'stopped' ? { word: 'Stopped', icon: IconPlayerStop, tone: 'quiet' } : STATUSES.idle;
}

export function StatusIcon({ session }: { session: SessionSummary }) {
  const { word, icon: Glyph, tone } = lookOf(session);
  return (
    <Glyph size={14} title={word} data-tone={tone} data-status={session.status} className={classes.icon} />
  );
}

export function StatusLabel({ session }: { session: SessionSummary }) {
  const { word, icon: Glyph, tone } = lookOf(session);
  return (
    <output aria-label="Status" data-tone={tone} className={classes.label}>
      <Glyph size={14} data-status={session.status} className={classes.icon} />
      {word}
    </output>
  );
}
