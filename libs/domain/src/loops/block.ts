import type { BlockReason, Outcome } from '#events';
import type { State } from '../state/state.js';

export const blocked = (workspaceId: string, reason: BlockReason, detail: string): Outcome => ({
  type: 'LoopBlocked',
  data: { workspaceId, reason, detail },
});

/** A reaction that resumes a loop which is blocked for this reason, once its cause is gone. */
export const liftBlock =
  (reason: BlockReason, stillHolds: (state: State, workspaceId: string) => boolean) =>
  ({ data: { workspaceId } }: { data: { workspaceId: string } }, state: State): Outcome[] =>
    state.get('loops', workspaceId)?.block?.reason === reason && !stillHolds(state, workspaceId)
      ? [{ type: 'LoopResumed', data: { workspaceId } }]
      : [];
