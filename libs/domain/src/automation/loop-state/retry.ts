import type { BlockReason, Setback, TurnEnding } from '#events';
import { clockWentBack } from '../../engine/clock.js';

/** For the session whose turn ended so. With neither, its work may go on at once. */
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
    case 'unfinished':
    case 'transient':
    case 'stalled':
      return { setback: { kind: 'retry', detail } };
    case 'quota':
      return { setback: { kind: 'quota', detail } };
    case 'context_full':
      return { block: { reason: 'error', detail } };
    case 'start_failed':
    case 'auth':
    case 'empty':
    case 'error':
      return { block: { reason: cause, detail } };
  }
}

/** When to try again after the `count`th failure in a row. Undefined once the retries are used up. */
export function retryTime(count: number, delaysSeconds: number[], from: string): string | undefined {
  const seconds = delaysSeconds[count - 1];
  return seconds === undefined ? undefined : new Date(Date.parse(from) + seconds * 1000).toISOString();
}

/** A retry that is further off than its delay was set before the clock went back. */
export function isRetryDue(retryAt: string, delaySeconds: number | undefined, now: string): boolean {
  const setAt = new Date(Date.parse(retryAt) - (delaySeconds ?? 0) * 1000).toISOString();
  return retryAt <= now || clockWentBack(setAt, now);
}
