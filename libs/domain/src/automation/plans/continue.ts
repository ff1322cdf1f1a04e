import type { RefusalCode } from '#events';
import type { SessionRow } from '../../core/sessions/projection.js';
import type { State } from '../../engine/state.js';
import { planBehind, planOf } from './projection.js';

/** Continue must never stand in for an approval. */
export function planBarsContinue(state: State, session: SessionRow): RefusalCode | undefined {
  const { status, lastTurn } = session;
  const plan = status === 'idle' ? planOf(state, session) : undefined;
  if (plan?.status === 'awaiting') return 'plan_awaiting';
  if (plan?.status === 'running') return 'plan_stage_running';
  if (!plan || !lastTurn || lastTurn.ending.outcome === 'completed') return undefined;
  return planBehind(state, state.must('turns', lastTurn.id))?.status === 'cancelled'
    ? 'plan_cancelled'
    : undefined;
}
