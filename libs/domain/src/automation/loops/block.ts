import { shorten, type BlockReason, type Outcome } from '#events';
import { isolated } from '../../core/workspaces/faults.js';
import { acceptSteps, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';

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

/** The same step would fail for ever, and the owner would never learn why nothing happens. */
export const blockOnFault = (workspaceId: string, error: string): Decision =>
  acceptSteps([
    isolated({ workspaceId, during: 'loop' }, (state) =>
      state.must('loops', workspaceId).block
        ? []
        : [blocked(workspaceId, 'error', `The next step could not be stored: ${shorten(error, 2000)}`)],
    ),
  ]);
