import { queryOptions } from '@tanstack/react-query';
import type { SessionSummary } from '#events';
import { readEveryPage } from '../../engine/api/pages';
import { read } from '../../engine/api/request';

export const sideChatsQuery = ({ id, workspaceId }: SessionSummary) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'sideChats', id],
    queryFn: () =>
      readEveryPage((page) => read('GET /sessions', { query: { parentSessionId: id, ...page } })),
  });
