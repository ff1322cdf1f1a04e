import type { Usage } from '#events';

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** Empty while nothing is spent. */
export const spend = ({ tokens, costUsd }: Pick<Usage, 'tokens' | 'costUsd'>): string =>
  [tokens && `${compact.format(tokens)} tokens`, costUsd && `$${costUsd.toFixed(2)}`]
    .filter(Boolean)
    .join(' · ');

export function duration(exactSeconds: number): string {
  const seconds = Math.ceil(exactSeconds);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}
