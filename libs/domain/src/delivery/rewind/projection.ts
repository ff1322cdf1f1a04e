import { isWriter } from '../../core/sessions/projection.js';
import { update, type Projector, type Recorded } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

/** What an interrupted rewind left is no state to go back to, so another try keeps the first one's way back. */
function allowUndo({ type, position, data }: Recorded<'FilesSecured' | 'FilesRewound'>, state: State) {
  const { action, secured } = state.must('operations', data.operationId);
  if (action.kind !== 'rewind') return [];
  const isUndo = action.turnId === null;
  const isUnderWay = type === 'FilesSecured';
  // Even a rewind that is interrupted can be undone. An undo that is interrupted must still be there to try again.
  if (isUndo && isUnderWay) return [];
  const { lastRewind } = state.must('workspaces', data.workspaceId);
  const isRetry = !isUndo && lastRewind?.isUnderWay && lastRewind.toTree === action.tree;
  const wasUndo = isUndo && !lastRewind?.wasUndo;
  // Trying one turn after another must still lead back to the files before the first.
  const followsOn = !isUndo && !lastRewind?.wasUndo && lastRewind?.toTree === secured?.tree;
  const fromTree = lastRewind && (isRetry || followsOn) ? lastRewind.fromTree : secured?.tree;
  const toTree = (isUnderWay ? undefined : data.tree) ?? action.tree;
  return fromTree
    ? update(state, 'workspaces', data.workspaceId, {
        lastRewind: { position, fromTree, toTree, isUnderWay, wasUndo },
      })
    : [];
}

/** Once there is new work on what an interrupted rewind left, the next rewind must lead back to that work. */
function keepWhatIsThere({ data: { workspaceId } }: { data: { workspaceId: string } }, state: State) {
  const { lastRewind } = state.must('workspaces', workspaceId);
  return lastRewind?.isUnderWay
    ? update(state, 'workspaces', workspaceId, { lastRewind: { ...lastRewind, isUnderWay: false } })
    : [];
}

/** Keeps each workspace's way back from its last rewind. */
export const rewindProjector: Projector = {
  FilesSecured: allowUndo,
  FilesRewound: allowUndo,
  ChangesCommitted: keepWhatIsThere,
  BranchUpdated: keepWhatIsThere,
  TurnStarted: (event, state) =>
    isWriter(state.must('sessions', event.data.sessionId)) ? keepWhatIsThere(event, state) : [],
};
