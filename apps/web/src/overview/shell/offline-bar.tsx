import { IconPlugConnectedX } from '@tabler/icons-react';
import { useConnectionStatus } from '../../core/live/use-connection';
import classes from './shell.module.css';

export function OfflineBar() {
  if (useConnectionStatus() !== 'offline') return null;
  return (
    <output className={classes.offline}>
      <IconPlugConnectedX size={14} />
      Reconnecting. What you see may be out of date.
    </output>
  );
}
