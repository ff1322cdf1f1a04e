import { queueOperation } from '../git/queue.js';
import { refuse, type Deciders } from '../../engine/decision.js';

export const rewindDeciders: Deciders = {
  RewindRequested(state, { workspaceId, turnId, to = 'after', force }, context) {
    const checkpoint = state.get('checkpoints', turnId);
    const tree = to === 'after' ? checkpoint?.tree : checkpoint?.treeBefore;
    if (checkpoint?.workspaceId !== workspaceId || !tree) return refuse('checkpoint_not_found');
    return queueOperation(state, workspaceId, { kind: 'rewind', tree, turnId, force }, context);
  },

  /** An undo saves the files first too, so undoing again redoes. */
  RewindUndoRequested(state, { workspaceId, force }, context) {
    const { lastRewind } = state.must('workspaces', workspaceId);
    if (!lastRewind) return refuse('nothing_to_undo');
    const { fromTree: tree, toTree: since, wasUndo: redo } = lastRewind;
    return queueOperation(
      state,
      workspaceId,
      { kind: 'rewind', tree, turnId: null, since, redo, force },
      context,
    );
  },
};
