import { Button } from '@mantine/core';
import { IconArrowDown } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useEffectEvent, useState } from 'react';
import { TurnChanges } from '../checkpoints/turn-changes';
import { Entry, type CardFor } from './entry';
import { rowOf, type Found } from './found';
import type { ShownEntry } from './live-text';
import classes from './transcript.module.css';
import { useStickToEnd } from './use-stick-to-end';

/** Leaves a little of what led up to a found entry in view. */
const FOUND_OFFSET_PX = 96;

/** An older page is read this many rows before the top, so that scrolling does not have to wait for it. */
const AHEAD_ROWS = 30;

const roughHeight = (entry?: ShownEntry) => (entry?.role === 'agent' ? 36 + entry.text.length / 4 : 36);

interface Props {
  entries: ShownEntry[];
  cardFor: CardFor;
  found: Found | undefined;
  /** Given while there are older entries to load. */
  onTop: (() => void) | null;
  /** Given while there are newer ones. The way to the latest is then a jump. */
  onBottom: (() => void) | null;
  onJumpToEnd: () => void;
}

export function EntryList({ entries, cardFor, found, onTop, onBottom, onJumpToEnd }: Props) {
  const [foundId] = useState(() => found && rowOf(found, entries)?.id);
  const foundIndex = () => entries.findIndex(({ id }) => id === foundId);
  const { scroller, content, stuck, stick, release } = useStickToEnd({ atFirst: !found, hasEnd: !onBottom });
  // Kept here because a row is unmounted when it scrolls out of sight.
  const [opened, setOpened] = useState<Record<string, boolean>>(foundId ? { [foundId]: true } : {});
  const toggle = useCallback(
    (id: string) => {
      release();
      setOpened((before) => ({ ...before, [id]: !before[id] }));
    },
    [release],
  );

  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => entries[index]?.id ?? index, [entries]),
    estimateSize: (index) => roughHeight(entries[index]),
    // Starting at the top would load an older page, and move the row that is being scrolled to.
    initialOffset: () =>
      entries.slice(0, Math.max(foundIndex(), 0)).reduce((sum, entry) => sum + roughHeight(entry), 0),
    scrollPaddingStart: FOUND_OFFSET_PX,
    // Keeps the reader's place when an older page is put in above it.
    anchorTo: 'end',
    // Following the end is useStickToEnd's job, since the box itself also changes size.
    scrollEndThreshold: -1,
    paddingStart: 20,
    paddingEnd: 12,
    overscan: 4,
  });
  const rows = virtualizer.getVirtualItems();

  const showFound = useEffectEvent(() => virtualizer.scrollToIndex(foundIndex(), { align: 'start' }));
  useEffect(() => {
    if (foundId) showFound();
  }, [foundId]);

  const match = found?.match;
  const mark = useCallback(
    (row: Element | null) => {
      if (row && match) void import('./mark-match').then(({ markMatch }) => markMatch(row, match));
    },
    [match],
  );

  const oldestId = entries[0]?.id;
  const atTop = !stuck && (rows[0]?.index ?? Infinity) < AHEAD_ROWS;
  useEffect(() => {
    if (atTop) onTop?.();
  }, [atTop, onTop, oldestId]);
  const newestId = entries.at(-1)?.id;
  const atBottom = rows.at(-1)?.index === entries.length - 1;
  useEffect(() => {
    if (atBottom) onBottom?.();
  }, [atBottom, onBottom, newestId]);

  return (
    <div className={classes.transcript}>
      <div
        ref={scroller}
        role="log"
        aria-label="Transcript"
        aria-live="off"
        tabIndex={0}
        className={classes.scroller}
      >
        <div ref={content} className={classes.content} style={{ height: virtualizer.getTotalSize() }}>
          {onTop && <div className={classes.older}>Loading earlier messages…</div>}
          {rows.map(({ key, index, start }) => {
            const entry = entries[index];
            return (
              entry && (
                <div
                  key={key}
                  ref={virtualizer.measureElement}
                  data-index={index}
                  aria-current={entry.id === foundId || undefined}
                  className={classes.row}
                  style={{ top: start }}
                >
                  <article data-role={entry.role} ref={entry.id === foundId ? mark : undefined}>
                    <Entry
                      entry={entry}
                      cardFor={cardFor}
                      open={opened[entry.id] ?? false}
                      onToggle={toggle}
                    />
                  </article>
                  {entry.turnId && entry.turnId !== entries[index + 1]?.turnId && (
                    <TurnChanges turnId={entry.turnId} />
                  )}
                </div>
              )
            );
          })}
        </div>
      </div>
      {!stuck && (
        <Button
          variant="default"
          radius="xl"
          className={classes.latest}
          leftSection={<IconArrowDown size={14} />}
          onClick={onBottom ? onJumpToEnd : stick}
        >
          Latest
        </Button>
      )}
    </div>
  );
}
