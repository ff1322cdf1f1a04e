import { infiniteQueryOptions, queryOptions } from '@tanstack/react-query';
import { read } from '../../engine/api/request';
import { readEveryPage } from '../../engine/api/pages';

export const sessionQuery = (id: string) =>
  queryOptions({ queryKey: ['session', id], queryFn: () => read('GET /sessions/:id', { id }) });

export const sessionsQuery = (workspaceId: string) =>
  infiniteQueryOptions({
    queryKey: ['workspace', workspaceId, 'sessions'],
    queryFn: ({ pageParam }) => read('GET /sessions', { query: { workspaceId, after: pageParam } }),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
  });

export const allSessionsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'allSessions'],
    queryFn: () => readEveryPage((page) => read('GET /sessions', { query: { workspaceId, ...page } })),
  });
