import type { QuotaWarning } from '#events';
import { Countdown } from '../live/countdown';
import type { Quota } from './use-quotas';

/** Rounded down, so that a limit which is only near never reads as 100%. */
const percent = new Intl.NumberFormat('en', { style: 'percent', roundingMode: 'floor' });

export const shareUsed = ({ utilization }: QuotaWarning): string | null =>
  utilization === null ? null : percent.format(utilization);

export function QuotaSentence({ quota: { name, quotaUntil, quotaWarning } }: { quota: Quota }) {
  const share = quotaWarning && shareUsed(quotaWarning);
  const nearness = share ? `has used ${share} of` : 'is close to';
  const resetAt = quotaUntil ?? quotaWarning?.resetAt;
  return (
    <>
      {name} {quotaUntil ? 'has reached' : nearness} its usage limit
      {resetAt && (
        <>
          , which resets <Countdown to={resetAt} />
        </>
      )}
      .
    </>
  );
}
