import { openQuestions } from '../questions/projection.js';
import type { State } from '../../engine/state.js';
import { tasksOf, type TaskRow } from '../../proof/tasks/projection.js';
import type { LoopRow } from '../loop-state/projection.js';

/** The first open task that no question parks, finalization last. */
export function nextTask(state: State, { id }: LoopRow): TaskRow | undefined {
  const parked = openQuestions(state, id).map(({ taskId }) => taskId);
  const open = tasksOf(state, id).filter(({ status }) => status !== 'done');
  const work = open.filter(({ role }) => role === 'work');
  return (work.length > 0 ? work : open).find((task) => !parked.includes(task.id));
}

export function waitsForAnswer(state: State, loop: LoopRow): boolean {
  if (!openQuestions(state, loop.id).some(({ inLoop }) => inLoop)) return false;
  return loop.phase === 'grooming' || nextTask(state, loop) === undefined;
}
