import type { Usage } from '#events';

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export const tokenCount = (tokens: number): string => compact.format(tokens);

/** Empty for no cost, which may only mean that the agent reports none. */
export function cost(usd: number): string {
  if (usd === 0) return '';
  return usd < 0.01 ? '<$0.01' : `$${usd.toFixed(2)}`;
}

/** Empty while nothing is spent. */
export const spend = ({ tokens, costUsd }: Pick<Usage, 'tokens' | 'costUsd'>): string =>
  [tokens && `${tokenCount(tokens)} tokens`, cost(costUsd)].filter(Boolean).join(' · ');

export function duration(exactSeconds: number): string {
  const seconds = Math.ceil(exactSeconds);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}
