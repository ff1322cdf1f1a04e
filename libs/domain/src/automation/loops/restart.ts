import { shorten, type Outcome } from '#events';
import type { Reaction } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { blocked, liftBlock } from './block.js';

/** The files as an iteration left them, if no other turn has come since. */
function treeOfLastIteration(state: State, workspaceId: string): string | undefined {
  const { currentSessionId } = state.must('workspaces', workspaceId);
  const session = currentSessionId === null ? undefined : state.must('sessions', currentSessionId);
  return session?.kind === 'loop' && session.lastTurn
    ? state.get('checkpoints', session.lastTurn.id)?.tree
    : undefined;
}

/** For changes to protected files or tests that are not the agent's, which it would be told to undo. */
export function blockOnUnaccepted(state: State, workspaceId: string): Outcome[] {
  const { unaccepted } = state.must('workspaces', workspaceId);
  if (!unaccepted) return [];
  const names = shorten([...unaccepted.files, ...unaccepted.tests].join(', '), 1000);
  const detail = `Protected files or tests differ from the job’s start: ${names}. Accept that, or resume, and the agent will put them back.`;
  return [blocked(workspaceId, 'unaccepted_changes', detail)];
}

/** What changed while a loop was stopped may be the owner's own work. */
export const holdRestartedLoop: Reaction = {
  ChecksFinished({ data: { workspaceId, tree } }, state) {
    const loop = state.get('loops', workspaceId);
    const isStarting = loop?.enabled && !loop.turn && !loop.block && loop.resumedAt === null;
    return isStarting && tree !== treeOfLastIteration(state, workspaceId)
      ? blockOnUnaccepted(state, workspaceId)
      : [];
  },
  ChangesAccepted: liftBlock('unaccepted_changes', () => false),
};
