import { IconGauge, IconHourglassHigh } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { Countdown } from '../../core/live/countdown';
import { shareUsed } from '../../core/quotas/quota-sentence';
import type { Quota } from '../../core/quotas/use-quotas';
import classes from './sidebar.module.css';

export function QuotaLines({ quotas, withHosts }: { quotas: Quota[]; withHosts: boolean }) {
  return (
    <section aria-label="Usage limits">
      {quotas.map(({ id, name, host, quotaUntil, quotaWarning }) => {
        const share = quotaWarning && shareUsed(quotaWarning);
        return (
          <Link
            key={`${host}/${id}`}
            to="/agents"
            className={classes.quota}
            data-tone={quotaUntil ? 'warning' : 'quiet'}
          >
            {quotaUntil ? <IconHourglassHigh size={13} /> : <IconGauge size={13} />}
            <span className={classes.label}>{withHosts ? `${name} on ${host}` : name}</span>
            {quotaUntil ? (
              <span>
                Limit resets <Countdown to={quotaUntil} />
              </span>
            ) : (
              <span>{share ? `${share} of its limit used` : 'Close to its limit'}</span>
            )}
          </Link>
        );
      })}
    </section>
  );
}
