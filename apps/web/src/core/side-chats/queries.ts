import { queryOptions } from '@tanstack/react-query';
import type { SessionSummary } from '#events';
import { readEveryPage } from '../../engine/api/pages';

export const sideChatsQuery = ({ id, workspaceId }: SessionSummary) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'sideChats', id],
    queryFn: () => readEveryPage<SessionSummary>('/sessions', { parentSessionId: id }),
  });
