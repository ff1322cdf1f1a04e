import type { Usage } from '#events';

export type Measure = keyof Usage;

export const MEASURES: { key: Measure; label: string }[] = [
  { key: 'tokens', label: 'Tokens' },
  { key: 'costUsd', label: 'Cost' },
];

/** Leaves out whatever has spent nothing. */
export const costliestFirst = <Spender extends { usage: Usage }>(spenders: Spender[], measure: Measure) =>
  spenders
    .filter(({ usage }) => usage.tokens + usage.costUsd > 0)
    .toSorted(
      ({ usage: one }, { usage: other }) => other[measure] - one[measure] || other.tokens - one.tokens,
    );

export const totalOf = (spenders: { usage: Usage }[]): Usage =>
  spenders.reduce(
    (sum, { usage }) => ({ tokens: sum.tokens + usage.tokens, costUsd: sum.costUsd + usage.costUsd }),
    { tokens: 0, costUsd: 0 },
  );
