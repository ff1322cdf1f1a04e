import { shorten, type CheckpointView } from '#events';
import { put, type Projector } from '../state/projector.js';

export interface CheckpointRow extends Omit<CheckpointView, 'turnId' | 'changedFiles'> {
  /** The turn's. */
  id: string;
  position: number;
  workspaceId: string;
  /** Null if no checkpoint could be saved before it. */
  treeBefore: string | null;
  tree: string;
}

export function checkpointViewOf({
  id,
  sessionId,
  label,
  treeBefore,
  tree,
  time,
}: CheckpointRow): CheckpointView {
  return { turnId: id, sessionId, label, changedFiles: tree !== treeBefore, time };
}

export const checkpointProjector: Projector = {
  CheckpointSaved({ position, time, data: { workspaceId, turnId: id, tree } }, state) {
    if (id === null) return [];
    const { sessionId, prompt, notice } = state.must('turns', id);
    // A crash can have a turn saved twice.
    const treeBefore =
      state.get('checkpoints', id)?.treeBefore ?? state.must('verifiers', workspaceId).lastSavedTree;
    const label = shorten((notice ?? prompt).slice(0, 1000).trim().replace(/\s+/g, ' '), 100);
    return put('checkpoints', { id, position, workspaceId, sessionId, label, treeBefore, tree, time });
  },
};
