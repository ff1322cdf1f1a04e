import { useEffect, useState, useSyncExternalStore } from 'react';
import { connection, type ConnectionStatus } from './connection';

/** Keeps the page live from the position of its first read. Mount whatever else reads beneath the caller. */
export function useLiveUpdates(position: number): void {
  const [first] = useState(position);
  useEffect(() => connection.open(first), [first]);
}

export const useConnectionStatus = (): ConnectionStatus =>
  useSyncExternalStore(connection.onStatus, () => connection.status);
