import type { ChangedFile } from '#events';
import classes from './changes.module.css';

const STATUSES = {
  added: { word: 'Added', tone: 'success' },
  modified: { word: 'Modified', tone: 'warning' },
  deleted: { word: 'Deleted', tone: 'danger' },
  renamed: { word: 'Renamed', tone: 'accent' },
};

export function FileStatus({ status }: Pick<ChangedFile, 'status'>) {
  const { word, tone } = STATUSES[status];
  return (
    <span role="img" aria-label={word} title={word} className={classes.status} data-tone={tone}>
      {word[0]}
    </span>
  );
}

export function LineCounts({ lines }: Pick<ChangedFile, 'lines'>) {
  if (!lines) return null;
  return (
    <span className={classes.counts}>
      {lines.added > 0 && <span data-tone="success">+{lines.added.toLocaleString()}</span>}
      {lines.removed > 0 && <span data-tone="danger">−{lines.removed.toLocaleString()}</span>}
    </span>
  );
}
