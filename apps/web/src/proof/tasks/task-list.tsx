import { ActionIcon, Box, VisuallyHidden } from '@mantine/core';
import { IconGripVertical } from '@tabler/icons-react';
import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useRef, useState } from 'react';
import type { TaskView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { InlineError } from '../../engine/controls/inline-error';
import { TaskDetails } from './task-details';
import { TaskSummary } from './task-summary';
import classes from './tasks.module.css';
import { useReorder } from './use-reorder';

const ROW_HEIGHT = 54;
const HOW_TO_MOVE = 'Drag, or press Space, then the arrow keys, then Space again.';

export function TaskList({ tasks: stored }: { tasks: TaskView[] }) {
  const { tasks, held, move, gripOf, rowOf, dropZone } = useReorder(stored);
  const [openId, setOpenId] = useState<string | null>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const heldIndex = held && Math.min(held.index, tasks.length - 1);

  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: tasks.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => tasks[index]?.id ?? index, [tasks]),
    estimateSize: () => ROW_HEIGHT,
    // A held row stays mounted wherever it goes, or it would lose the focus or the drag.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), heldIndex ?? range.startIndex])].toSorted(
        (a, b) => a - b,
      ),
    overscan: 6,
  });
  useEffect(() => {
    if (heldIndex !== null) virtualizer.scrollToIndex(heldIndex);
  }, [virtualizer, heldIndex]);

  return (
    <>
      {move.error && (
        <Box p={12}>
          <InlineError error={move.error} />
        </Box>
      )}
      <VisuallyHidden aria-live="assertive">
        {held && `${held.task.title}: place ${held.index + 1} of ${tasks.length}`}
      </VisuallyHidden>
      <div ref={scroller} className={classes.scroller} {...dropZone}>
        <ol aria-label="Tasks" style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ key, index, start }) => {
            const task = tasks[index];
            if (!task) return null;
            const open = task.id === openId;
            return (
              <li
                key={key}
                ref={virtualizer.measureElement}
                data-index={index}
                data-held={task.id === held?.task.id || undefined}
                aria-posinset={index + 1}
                aria-setsize={tasks.length}
                className={classes.task}
                style={{ top: start }}
              >
                <div className={classes.row} {...rowOf(task, index)}>
                  <Writes>
                    <ActionIcon
                      size="sm"
                      aria-label={`Move ${task.title}`}
                      title={HOW_TO_MOVE}
                      className={classes.grip}
                      {...gripOf(task, index)}
                    >
                      <IconGripVertical size={14} />
                    </ActionIcon>
                  </Writes>
                  <TaskSummary task={task} open={open} onToggle={() => setOpenId(open ? null : task.id)} />
                </div>
                {open && <TaskDetails task={task} isLast={index === tasks.length - 1} />}
              </li>
            );
          })}
        </ol>
      </div>
    </>
  );
}
