import type { TaskChange } from '#events';
import type { State } from '../../engine/state.js';
import type { TaskRow } from './projection.js';

/** The place that a new or moved task gets. Undefined when the task that it should follow is unknown. */
export function placeOf(
  state: State,
  workspaceId: string,
  { sortOrder, afterTaskId }: TaskChange,
  moved?: TaskRow,
): number | undefined {
  const last = state.must('taskLists', workspaceId).total - (moved ? 1 : 0);
  if (afterTaskId === undefined) return Math.min(sortOrder ?? moved?.sortOrder ?? last, last);
  const after = state.get('tasks', afterTaskId);
  if (after?.workspaceId !== workspaceId) return undefined;
  // Taking a task out from above moves the one that it is to follow up by one.
  return after.sortOrder + (moved && moved.sortOrder <= after.sortOrder ? 0 : 1);
}
