import type { Outcome } from '#events';
import type { Reaction } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { closedUntil } from './gate.js';
import { quotaOf, type Gate } from './projection.js';

const GUESSED_MINUTES = [15, 30, 60, 180, 300];

/** Undefined for a turn that never started. */
function gateBehind(state: State, turnId: string): Gate | undefined {
  const { host, agent } = state.must('turns', turnId);
  return agent === null ? undefined : { host, agent };
}

function close(state: State, gate: Gate, retryAt: string | undefined, now: string): Outcome[] {
  const { isGuess, guesses } = quotaOf(state, gate);
  const current = closedUntil(state, gate, now);
  if (retryAt !== undefined && retryAt > now) {
    const isNews = current === null || isGuess || retryAt > current;
    return isNews ? [{ type: 'QuotaGateClosed', data: { ...gate, until: retryAt, isGuess: false } }] : [];
  }
  // Turns that were running together hit the same limit, and must not each lengthen the wait.
  if (current !== null) return [];
  const minutes = GUESSED_MINUTES[Math.min(guesses, GUESSED_MINUTES.length - 1)] ?? 0;
  const until = new Date(Date.parse(now) + minutes * 60_000).toISOString();
  return [{ type: 'QuotaGateClosed', data: { ...gate, until, isGuess: true } }];
}

/** A turn from before the limit may well go on for a while, so only the probe opens the gate. */
function openIfProbe(state: State, turnId: string): Outcome[] {
  const gate = gateBehind(state, turnId);
  return gate && quotaOf(state, gate).probeTurnId === turnId ? [{ type: 'QuotaGateOpened', data: gate }] : [];
}

export const keepQuotaGates: Reaction = {
  ToolCallReported: ({ data }, state) => openIfProbe(state, data.turnId),
  TurnEnded({ data: ending }, state, { now }) {
    if (ending.outcome === 'completed') return openIfProbe(state, ending.turnId);
    const gate = gateBehind(state, ending.turnId);
    return gate && ending.outcome === 'failed' && ending.cause === 'quota'
      ? close(state, gate, ending.retryAt, now)
      : [];
  },
};
