import { hasLoopOn } from './enabled.js';
import type { LoopRow } from './projection.js';
import type { State } from '../../engine/state.js';
import type { SessionRow } from '../../core/sessions/projection.js';

/** The loop that a session works for: as an iteration, as its final review, or as a sub-agent of an iteration. */
export function loopServedBy(state: State, session: SessionRow): LoopRow | undefined {
  const root = session.rootSessionId === null ? undefined : state.get('sessions', session.rootSessionId);
  const { id, kind } = session;
  const servesOne = root
    ? root.wasIteration
    : kind === 'loop' || (kind === 'review' && state.must('reviews', id).forLoop);
  const { workspaceId, position } = root ?? session;
  const loop = servesOne ? state.get('loops', workspaceId) : undefined;
  return loop && loop.position < position ? loop : undefined;
}

export function isManaged(state: State, session: SessionRow): boolean {
  const isLoopsOwn = session.kind === 'loop' && hasLoopOn(state, session.workspaceId);
  return session.kind === 'side' || isLoopsOwn || loopServedBy(state, session)?.enabled === true;
}
