import type { BlockReason, Outcome, Setback, TurnEnding } from '#events';

const QUOTA_DELAYS_MINUTES = [15, 30, 60, 180, 300];

export const blocked = (workspaceId: string, reason: BlockReason, detail: string): Outcome => ({
  type: 'LoopBlocked',
  data: { workspaceId, reason, detail },
});

/** With neither, the work may go on at once. */
export function consequenceOf(ending: TurnEnding): {
  setback?: Setback;
  block?: { reason: BlockReason; detail: string };
} {
  if (!('cause' in ending)) return {};
  const { cause, detail } = ending;
  switch (cause) {
    case 'restart':
    case 'cancelled':
    case 'limit':
      return {};
    case 'agent_exited':
    case 'transient':
    case 'stalled':
      return { setback: { kind: 'retry', detail } };
    case 'quota':
      return { setback: { kind: 'quota', detail } };
    case 'start_failed':
    case 'auth':
    case 'empty':
    case 'error':
      return { block: { reason: cause, detail } };
  }
}

/** When to try again after the `count`th setback in a row. Undefined once the retries are used up. */
export function retryTime(
  kind: Setback['kind'],
  count: number,
  delaysSeconds: number[],
  from: string,
): string | undefined {
  const quotaMinutes = QUOTA_DELAYS_MINUTES[Math.min(count, QUOTA_DELAYS_MINUTES.length) - 1] ?? 0;
  const seconds = kind === 'quota' ? quotaMinutes * 60 : delaysSeconds[count - 1];
  return seconds === undefined ? undefined : new Date(Date.parse(from) + seconds * 1000).toISOString();
}
