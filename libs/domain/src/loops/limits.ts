import type { LoopSpend } from '#events';
import type { State } from '../state/state.js';
import { workedMsAt } from '../turns/projection.js';
import type { LoopRow } from './projection.js';

/** With the turn in flight. */
export function spendAt(state: State, { spend, turn }: LoopRow, now: string): LoopSpend {
  const inFlightMs = turn?.isOpen ? workedMsAt(state.must('turns', turn.id), now) : 0;
  return { ...spend, agentSeconds: spend.agentSeconds + inFlightMs / 1000 };
}

/** The limit of time, cost or tokens that is used up, as a sentence. */
export function spentLimit(
  { limits }: LoopRow,
  { agentSeconds, costUsd, tokens }: LoopSpend,
): string | undefined {
  if (agentSeconds >= limits.maxHours * 3600)
    return `The limit of ${limits.maxHours} hours of agent time is reached.`;
  // Sums of cents drift.
  if (limits.maxCostUsd !== null && costUsd + 1e-9 >= limits.maxCostUsd)
    return `The cost limit of $${limits.maxCostUsd} is reached.`;
  if (limits.maxTokens !== null && tokens >= limits.maxTokens)
    return `The limit of ${limits.maxTokens} tokens is reached.`;
  return undefined;
}
