import { shorten, type CheckpointView } from '#events';
import { put, remove, update, type Projector, type Recorded } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

export interface CheckpointRow extends Omit<CheckpointView, 'turnId' | 'changedFiles'> {
  /** The turn's. */
  id: string;
  position: number;
  workspaceId: string;
  /** Null if no checkpoint could be saved as the turn began, or that one has expired. */
  treeBefore: string | null;
  tree: string;
}

/** What is saved of a workspace's files, by git's ids for trees. */
interface SavedTreesRow {
  /** The workspace's. */
  id: string;
  position: number;
  first: string | null;
  last: string | null;
  /** The last one, or null if a later checkpoint failed. */
  current: string | null;
  /** What the running turn began with, or null if that could not be saved. */
  beforeTurn: string | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    checkpoints: CheckpointRow;
    savedTrees: SavedTreesRow;
  }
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

function turnSaved(
  { position, time, data: { workspaceId, turnId: id, tree } }: Recorded<'CheckpointSaved'>,
  state: State,
) {
  if (id === null) return [];
  const { sessionId, prompt, notice } = state.must('turns', id);
  // A crash can have a turn saved twice.
  const { treeBefore = state.must('savedTrees', workspaceId).beforeTurn } =
    state.get('checkpoints', id) ?? {};
  const label = shorten((notice ?? prompt).slice(0, 1000).trim().replace(/\s+/g, ' '), 100);
  return put('checkpoints', { id, position, workspaceId, sessionId, label, treeBefore, tree, time });
}

export const checkpointProjector: Projector = {
  WorkspaceCreated: ({ position, data }) =>
    put('savedTrees', {
      id: data.workspaceId,
      position,
      first: null,
      last: null,
      current: null,
      beforeTurn: null,
    }),
  CheckpointSaved(event, state) {
    const { workspaceId, tree } = event.data;
    return [
      ...turnSaved(event, state),
      ...update(state, 'savedTrees', workspaceId, ({ first }) => ({
        first: first ?? tree,
        last: tree,
        current: tree,
        beforeTurn: tree,
      })),
    ];
  },
  CheckpointFailed: ({ data: { workspaceId, beforeTurnId } }, state) =>
    update(state, 'savedTrees', workspaceId, { current: null, ...(beforeTurnId && { beforeTurn: null }) }),
  CheckpointsExpired({ data: { workspaceId, trees } }, state) {
    const expired = new Set<string | null>(trees);
    return state.find('checkpoints', { workspaceId }).flatMap((checkpoint) => {
      if (expired.has(checkpoint.tree)) return remove('checkpoints', checkpoint.id);
      return expired.has(checkpoint.treeBefore)
        ? put('checkpoints', { ...checkpoint, treeBefore: null })
        : [];
    });
  },
};
