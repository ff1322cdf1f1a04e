import { useWindowEvent } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { WorkspaceView } from '#events';
import { overviewQuery } from '../../core/live/overview-query';
import { refreshFiles } from '../../engine/api/refresh';
import { useConnectionStatus } from '../../core/live/use-connection';

const WHILE_WORKING_MS = 10_000;

/** Events tell of a turn's end and an operation's. This covers the changes on disk that none tells of. */
export function useFreshFiles({ id, status }: WorkspaceView): void {
  const connection = useConnectionStatus();
  const sessions = useQuery(overviewQuery).data?.workspaces.find((one) => one.id === id)?.sessions;
  const working = sessions?.some((session) => session.status === 'running');

  useWindowEvent('focus', () => void refreshFiles(id));
  // On leaving, this only marks what was read as out of date.
  useEffect(() => () => void refreshFiles(id), [id, status, connection]);
  useEffect(() => {
    if (!working) return undefined;
    const timer = setInterval(() => document.hidden || void refreshFiles(id), WHILE_WORKING_MS);
    return () => clearInterval(timer);
  }, [id, working]);
}
