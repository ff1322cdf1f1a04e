import { defaultRangeExtractor, useVirtualizer, type Range } from '@tanstack/react-virtual';
import { useCallback, useLayoutEffect, useRef } from 'react';
import { roughHeight, type Row } from './rows';

/** The rows to draw: those in sight, and the header of the file that the first is in. */
export function useRowWindow(rows: Row[]) {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: (index) => (rows[index] ? roughHeight(rows[index]) : 0),
    rangeExtractor: useCallback(
      (range: Range) => {
        const indexes = defaultRangeExtractor(range);
        let header = indexes[0] ?? 0;
        while (header > 0 && rows[header]?.kind !== 'header') header--;
        return [...new Set([header, ...indexes])];
      },
      [rows],
    ),
    paddingStart: 12,
    overscan: 12,
  });
  const drawn = virtualizer.getVirtualItems().flatMap((item) => {
    const row = rows[item.index];
    return row ? { ...item, row } : [];
  });
  const { startIndex = 0, endIndex = -1 } = virtualizer.range ?? {};
  const inSight = drawn.filter(({ index }) => index >= startIndex && index <= endIndex);

  // A patch that arrives above the reader's place must not move what they are reading.
  const anchor = useRef<{ key: string; start: number }>(undefined);
  useLayoutEffect(() => {
    const before = anchor.current;
    const after = before && virtualizer.measurementsCache[rows.findIndex(({ key }) => key === before.key)];
    if (after) scroller.current?.scrollBy(0, after.start - before.start);
  }, [rows, virtualizer]);
  useLayoutEffect(() => {
    const first = inSight.find(({ row }) => row.kind !== 'pending');
    anchor.current = first && { key: first.row.key, start: first.start };
  });

  return {
    scroller,
    virtualizer,
    drawn,
    filesInSight: [...new Set(inSight.flatMap(({ row }) => (row.kind === 'gap' ? [] : row.file)))],
  };
}
