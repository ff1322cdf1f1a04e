import { Button } from '@mantine/core';
import { IconArrowDown } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useState } from 'react';
import { Entry } from './entry';
import type { ShownEntry } from './live-text';
import classes from './transcript.module.css';
import { useStickToEnd } from './use-stick-to-end';

const roughHeight = (entry?: ShownEntry) => (entry?.role === 'agent' ? 36 + entry.text.length / 4 : 36);

interface Props {
  entries: ShownEntry[];
  /** Given while there are older entries to load. */
  onTop: (() => void) | null;
}

export function EntryList({ entries, onTop }: Props) {
  const { scroller, content, stuck, stick, release } = useStickToEnd();
  // Kept here because a row is unmounted when it scrolls out of sight.
  const [opened, setOpened] = useState<Record<string, boolean>>({});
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
    // Keeps the reader's place when an older page is put in above it.
    anchorTo: 'end',
    // Following the end is useStickToEnd's job, since the box itself also changes size.
    scrollEndThreshold: -1,
    paddingStart: 20,
    paddingEnd: 12,
    overscan: 4,
  });
  const rows = virtualizer.getVirtualItems();

  const oldestId = entries[0]?.id;
  const atTop = !stuck && rows[0]?.index === 0;
  useEffect(() => {
    if (atTop) onTop?.();
  }, [atTop, onTop, oldestId]);

  return (
    <div className={classes.transcript}>
      <div ref={scroller} role="log" aria-label="Transcript" aria-live="off" className={classes.scroller}>
        <div ref={content} className={classes.content} style={{ height: virtualizer.getTotalSize() }}>
          {onTop && <div className={classes.older}>Loading earlier messages…</div>}
          {rows.map(({ key, index, start }) => {
            const entry = entries[index];
            return (
              entry && (
                <article
                  key={key}
                  ref={virtualizer.measureElement}
                  data-index={index}
                  data-role={entry.role}
                  className={classes.row}
                  style={{ top: start }}
                >
                  <Entry entry={entry} open={opened[entry.id] ?? false} onToggle={toggle} />
                </article>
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
          onClick={stick}
        >
          Latest
        </Button>
      )}
    </div>
  );
}
