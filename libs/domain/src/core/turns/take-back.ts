import type { Outcome, TurnEnding } from '#events';
import { turnIds, type TurnRow } from './projection.js';
import { cutTurn } from './stop.js';

const CANCELLED: TurnEnding = {
  outcome: 'interrupted',
  cause: 'cancelled',
  detail: 'The resume was cancelled.',
};

/** Leaves its session interrupted, unless the agent already has the prompt. */
export function takeBackTurn(turn: TurnRow): Outcome[] {
  if (turn.prompted || turn.ending) return [];
  return turn.stage === 'queued'
    ? [{ type: 'TurnWithdrawn', data: turnIds(turn) }]
    : cutTurn(turn, CANCELLED);
}
