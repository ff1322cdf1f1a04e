import type { State } from '../../engine/state.js';
import { loopBehind } from '../loop-state/projection.js';

/** A turn that grooms does so to its end, also after it has marked the loop ready. */
export function isGroomingTurn(state: State, turnId: string): boolean {
  const turn = loopBehind(state, turnId)?.turn;
  return turn?.purpose === 'grooming' || (turn?.purpose === 'diagnostic' && turn.taskId === null);
}
