import type { LoopSpend } from '#events';
import type { State } from '../state/state.js';
import { workedMsAt, type TurnRow } from '../turns/projection.js';
import type { LoopRow } from './projection.js';
import { subagentsOfLoop } from './side-work.js';

/** Its own open turn, and those of its sub-agents. */
export function turnsInFlight(state: State, loop: LoopRow): TurnRow[] {
  const ids = subagentsOfLoop(state, loop).flatMap(({ activeTurn }) => activeTurn?.id ?? []);
  return state.each(loop.turn?.isOpen ? [loop.turn.id, ...ids] : ids, (id) => state.must('turns', id));
}

export function spendAt(state: State, loop: LoopRow, now: string): LoopSpend {
  const inFlightMs = turnsInFlight(state, loop).reduce((sum, turn) => sum + workedMsAt(turn, now), 0);
  return { ...loop.spend, agentSeconds: loop.spend.agentSeconds + inFlightMs / 1000 };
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
