import { Text, TextInput } from '@mantine/core';
import { IconChevronDown, IconMessage, IconSearch } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { counted, type ChangedFile, type CommentView } from '#events';
import { buttonRowHeight } from '../../engine/theme/touch';
import classes from './changes.module.css';
import { FileStatus, LineCounts } from './file-facts';
import { toggled } from './toggled';
import { treeOf } from './tree';

interface Props {
  files: ChangedFile[];
  comments: ReadonlyMap<string, CommentView[]>;
  current?: string;
  onOpen: (path: string) => void;
}

export function FileTree({ files, comments, current, onOpen }: Props) {
  const [filter, setFilter] = useState('');
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    return treeOf(
      files.filter(({ path }) => path.toLowerCase().includes(wanted)),
      closed,
    );
  }, [files, filter, closed]);

  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => buttonRowHeight(28),
    paddingEnd: 8,
    overscan: 6,
  });
  const reveal = useEffectEvent((wanted?: string) => {
    const index = rows.findIndex(({ path }) => path === wanted);
    if (index >= 0) virtualizer.scrollToIndex(index);
  });
  useEffect(() => reveal(current), [current]);

  return (
    <nav aria-label="Changed files" className={classes.tree}>
      <TextInput
        aria-label="Filter the files"
        placeholder="Filter the files"
        size="xs"
        m={8}
        mt={12}
        leftSection={<IconSearch size={13} />}
        value={filter}
        onChange={(event) => setFilter(event.currentTarget.value)}
      />
      {rows.length === 0 && (
        <Text size="xs" c="dimmed" ta="center" p="md">
          No file matches.
        </Text>
      )}
      <div ref={scroller} className={classes.treeScroller}>
        <div style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start, size }) => {
            const row = rows[index];
            if (!row) return null;
            const { path, name, depth, file } = row;
            const remarks = comments.get(path)?.length;
            return (
              <button
                key={path}
                type="button"
                title={path}
                aria-current={path === current}
                aria-expanded={file ? undefined : !closed.has(path)}
                className={classes.node}
                style={{ top: start, height: size, paddingLeft: 6 + Math.min(depth, 8) * 12 }}
                onClick={() => (file ? onOpen(path) : setClosed(toggled(closed, path)))}
              >
                {file ? <FileStatus status={file.status} /> : <IconChevronDown size={16} />}
                <span className={classes.name}>{name}</span>
                {remarks && (
                  <IconMessage size={13} color="var(--accent)" title={counted(remarks, 'comment')} />
                )}
                {file && <LineCounts lines={file.lines} />}
              </button>
            );
          })}
        </div>
      </div>
    </nav>
  );
}
