import { queueOperation } from '../git/queue.js';
import { refuse, type Deciders } from '../../engine/decision.js';

export const rewindDeciders: Deciders = {
  RewindRequested(state, { workspaceId, turnId, to = 'after' }, context) {
    const checkpoint = state.get('checkpoints', turnId);
    const tree = to === 'after' ? checkpoint?.tree : checkpoint?.treeBefore;
    if (checkpoint?.workspaceId !== workspaceId || !tree) return refuse('checkpoint_not_found');
    return queueOperation(state, workspaceId, { kind: 'rewind', tree, turnId }, context);
  },

  /** An undo saves the files first too, so undoing again redoes. */
  RewindUndoRequested(state, { workspaceId }, context) {
    const { lastRewind } = state.must('workspaces', workspaceId);
    return lastRewind
      ? queueOperation(
          state,
          workspaceId,
          { kind: 'rewind', tree: lastRewind.fromTree, turnId: null },
          context,
        )
      : refuse('nothing_to_undo');
  },
};
