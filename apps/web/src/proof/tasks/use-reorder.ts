import { useMemo, useState, type ComponentProps, type KeyboardEvent } from 'react';
import type { TaskView } from '#events';
import { useReadOnlyReason } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';

interface Placement {
  task: TaskView;
  index: number;
  /** Where it was on screen when it was picked up. The stored list may not show the move before yet. */
  from: number;
}

function placed(tasks: TaskView[], { task, index }: Placement): TaskView[] {
  const from = tasks.findIndex(({ id }) => id === task.id);
  return from < 0 ? tasks : tasks.toSpliced(from, 1).toSpliced(index, 0, ...tasks.slice(from, from + 1));
}

/** A task is picked up, by a drag or a press on its grip, and shown where it would land until it is put down. */
export function useReorder(stored: TaskView[]) {
  const [held, setHeld] = useState<Placement | null>(null);
  const move = useAction((write, { task, index }: Placement) =>
    write('PATCH /workspaces/:id/tasks/:taskId', {
      id: task.workspaceId,
      taskId: task.id,
      body: { sortOrder: index },
    }),
  );
  const readOnlyReason = useReadOnlyReason();
  const shown = held ?? (move.isPending ? move.variables : null);
  const tasks = useMemo(() => (shown ? placed(stored, shown) : stored), [stored, shown]);

  const putDown = () => {
    if (held && held.index !== held.from) move.mutate(held);
    setHeld(null);
  };
  const carryTo = (index: number) => {
    if (held && index !== held.index && tasks[index]) setHeld({ ...held, index });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!held) return;
    if (event.key === 'Escape' || event.key === 'Tab') setHeld(null);
    const targets = { ArrowUp: held.index - 1, ArrowDown: held.index + 1, Home: 0, End: tasks.length - 1 };
    const target = new Map(Object.entries(targets)).get(event.key);
    if (target === undefined) return;
    event.preventDefault();
    carryTo(target);
  };

  const gripOf = (task: TaskView, index: number): ComponentProps<'button'> => ({
    'aria-pressed': held?.task.id === task.id,
    onClick: () => (held?.task.id === task.id ? putDown() : setHeld({ task, index, from: index })),
    onKeyDown,
  });
  const rowOf = (task: TaskView, index: number): ComponentProps<'div'> => ({
    draggable: readOnlyReason === null,
    onDragStart: () => setHeld({ task, index, from: index }),
    onDragOver: () => carryTo(index),
    onDragEnd: () => setHeld(null),
  });
  const dropZone: ComponentProps<'div'> = {
    onDragOver: (event) => held && event.preventDefault(),
    onDrop: putDown,
  };

  return { tasks, held, move, gripOf, rowOf, dropZone };
}
