import { useDidUpdate } from '@mantine/hooks';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { useQuotas } from '../quotas/use-quotas';
import { connection, type ConnectionStatus } from './connection';
import { refreshAll } from './refresh';

/** Keeps the page live from the position of its first read. Mount whatever else reads beneath the caller. */
export function useLiveUpdates(position: number): void {
  const [first] = useState(position);
  useEffect(() => connection.open(first), [first]);
  // A limit ends by the clock, with no event. The overview is polled, and the other views follow it.
  useDidUpdate(() => void refreshAll(), [JSON.stringify(useQuotas())]);
}

export const useConnectionStatus = (): ConnectionStatus =>
  useSyncExternalStore(connection.onStatus, () => connection.status);
