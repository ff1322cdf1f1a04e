import { useCallback, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { ChangedFile, CommentView } from '#events';
import { useReadOnlyReason } from '../../engine/controls/writes';
import type { Spot } from '../comments/spot';
import { DiffRow } from './diff-row';
import classes from './diff.module.css';
import { FileHeader } from './file-header';
import { PatchReader } from './patch-reader';
import type { Comparison } from './queries';
import { hasLines, rowsOf, type Patch } from './rows';
import { toggled } from './toggled';
import { useRowWindow } from './use-row-window';

/** Each new one is scrolled to, even if it names the same file. */
export interface Target {
  path?: string;
  commentId?: string;
}

interface Props {
  comparison: Comparison;
  files: ChangedFile[];
  comments: ReadonlyMap<string, CommentView[]>;
  split: boolean;
  target: Target;
  onReach: (path?: string) => void;
}

export function DiffList({ comparison, files, comments, split, target, onReach }: Props) {
  const [patches, setPatches] = useState<ReadonlyMap<string, Patch>>(new Map());
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [asked, setAsked] = useState<ReadonlySet<string>>(new Set());
  const [writing, setWriting] = useState<Spot | null>(null);
  const opener = useRef<HTMLElement>(null);
  const mayComment = useReadOnlyReason(true) === null;

  const rows = useMemo(
    () => rowsOf(files, { patches, folded, comments, writing, split }),
    [files, patches, folded, comments, writing, split],
  );
  const { scroller, virtualizer, drawn, filesInSight } = useRowWindow(rows);

  const keep = useCallback(
    (path: string, patch: Patch) => setPatches((known) => new Map(known).set(path, patch)),
    [],
  );
  const openForm = useCallback((spot: Spot, button: HTMLElement) => {
    opener.current = button;
    setWriting(spot);
  }, []);
  const closeForm = () => {
    setWriting(null);
    opener.current?.focus({ preventScroll: true });
  };

  const scrollTo = useEffectEvent(
    (path: string | undefined, name: string, align: 'start' | 'center' | 'auto') => {
      const index = rows.findIndex(({ key, file }) => file.path === path && key.startsWith(name));
      if (index >= 0) virtualizer.scrollToIndex(index, { align });
    },
  );
  // A comment has a row only once its file's patch is read, which needs the file in sight.
  const commentPlaced = target.commentId !== undefined && patches.has(target.path ?? '');
  useEffect(() => {
    if (commentPlaced && target.commentId) scrollTo(target.path, target.commentId, 'center');
    else scrollTo(target.path, 'header', 'start');
  }, [target, commentPlaced]);
  useEffect(() => scrollTo(writing?.path, 'form', 'auto'), [writing]);

  const reached = (filesInSight.find(({ path }) => path === target.path) ?? filesInSight[0])?.path;
  useEffect(() => onReach(reached), [reached, onReach]);

  const sections = Map.groupBy(
    drawn.filter(({ row }) => row.kind !== 'gap'),
    ({ row }) => row.file,
  );
  return (
    <div
      ref={scroller}
      role="region"
      aria-label="Diff"
      tabIndex={0}
      data-scrolls={virtualizer.getTotalSize() > (virtualizer.scrollRect?.height ?? 0) || undefined}
      className={classes.scroller}
    >
      {filesInSight
        .filter((file) => hasLines(file) && !folded.has(file.path))
        .map((file) => (
          <PatchReader
            key={file.path}
            comparison={comparison}
            file={file}
            whole={asked.has(file.path)}
            onRead={keep}
          />
        ))}
      <div className={classes.content} style={{ height: virtualizer.getTotalSize() }}>
        {[...sections].map(([file, [header, ...body]]) => {
          const top = header?.start ?? 0;
          return (
            <section
              key={file.path}
              aria-label={file.path}
              className={classes.file}
              data-status={file.status}
              style={{ top, height: ((body.at(-1) ?? header)?.end ?? top) - top }}
            >
              <FileHeader
                file={file}
                folded={folded.has(file.path)}
                onFold={() => setFolded(toggled(folded, file.path))}
              />
              {body.map(({ row, index, start }) => (
                <div
                  key={row.key}
                  ref={virtualizer.measureElement}
                  data-index={index}
                  className={classes.row}
                  style={{ top: start - top }}
                >
                  <DiffRow
                    row={row}
                    comparison={comparison}
                    asked={asked.has(file.path)}
                    onAsk={() => setAsked(toggled(asked, file.path))}
                    onComment={mayComment ? openForm : null}
                    onFormClosed={closeForm}
                  />
                </div>
              ))}
            </section>
          );
        })}
      </div>
    </div>
  );
}
