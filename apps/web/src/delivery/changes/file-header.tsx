import { IconArrowRight, IconChevronDown } from '@tabler/icons-react';
import type { ChangedFile } from '#events';
import classes from './diff.module.css';
import { FileStatus, LineCounts } from './file-facts';

interface Props {
  file: ChangedFile;
  folded: boolean;
  onFold: () => void;
}

export function FileHeader({ file: { path, oldPath, status, lines }, folded, onFold }: Props) {
  const nameStart = path.lastIndexOf('/') + 1;
  return (
    <button type="button" className={classes.header} aria-expanded={!folded} title={path} onClick={onFold}>
      <IconChevronDown size={14} className={classes.chevron} />
      <FileStatus status={status} />
      {oldPath && (
        <>
          <span className={classes.path}>
            <bdi>{oldPath}</bdi>
          </span>
          <IconArrowRight size={13} aria-label="to" />
        </>
      )}
      <span className={classes.path}>
        <bdi>
          {path.slice(0, nameStart)}
          <b>{path.slice(nameStart)}</b>
        </bdi>
      </span>
      <LineCounts lines={lines} />
    </button>
  );
}
