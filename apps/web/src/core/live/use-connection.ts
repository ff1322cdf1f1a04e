import { useSyncExternalStore } from 'react';
import { connection, type ConnectionStatus } from './connection';

export const useConnectionStatus = (): ConnectionStatus =>
  useSyncExternalStore(connection.onStatus, () => connection.status);
