import type { TaskView } from '#events';
import type { TaskRow } from './projection.js';

export function taskViewOf({ position: _, milestone, claim, tree, doneAt, ...view }: TaskRow): TaskView {
  return view;
}
