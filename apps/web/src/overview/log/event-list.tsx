import { Box } from '@mantine/core';
import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { ShowMore } from '../../engine/controls/list';
import classes from './log.module.css';

const ROW_HEIGHT = 37;

interface Props<Item> {
  label: string;
  items: Item[];
  older: UseInfiniteQueryResult;
  /** The list scrolls to this position, and dims what came after it. */
  at: number | undefined;
  children: (item: Item) => ReactNode;
}

/** Newest first. It reads further back as its end comes into view. */
export function EventList<Item extends { position: number }>({
  label,
  items,
  older,
  at,
  children,
}: Props<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(false);
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => items[index]?.position ?? index, [items]),
    estimateSize: () => ROW_HEIGHT,
    // A reader who has scrolled down keeps their place as new events are put in above.
    anchorTo: scrolled ? 'end' : 'start',
    scrollEndThreshold: -1,
    overscan: 8,
  });
  const rows = virtualizer.getVirtualItems();

  // Followed by its position, not its index, which moves with every new event.
  const current = at === undefined ? undefined : items.find(({ position }) => position <= at)?.position;
  const showCurrent = useEffectEvent((wanted: number) =>
    virtualizer.scrollToIndex(
      items.findIndex(({ position }) => position === wanted),
      { align: 'center' },
    ),
  );
  useEffect(() => {
    if (current !== undefined) showCurrent(current);
  }, [current]);

  const { hasNextPage, isFetching, isError, fetchNextPage } = older;
  const wantsMore = (rows.at(-1)?.index ?? -1) === items.length - 1 && hasNextPage && !isFetching && !isError;
  useEffect(() => {
    if (wantsMore) void fetchNextPage({ cancelRefetch: false });
  }, [wantsMore, fetchNextPage, items]);

  return (
    <div
      ref={scroller}
      className={classes.scroller}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop > 0)}
    >
      <ol aria-label={label} style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ key, index, start }) => {
          const item = items[index];
          return (
            item && (
              <li
                key={key}
                ref={virtualizer.measureElement}
                data-index={index}
                data-later={item.position > (at ?? Infinity) || undefined}
                aria-current={item.position === current || undefined}
                style={{ top: start }}
              >
                {children(item)}
              </li>
            )
          );
        })}
      </ol>
      {hasNextPage && (
        <Box p="sm">
          <ShowMore query={older} />
        </Box>
      )}
    </div>
  );
}
