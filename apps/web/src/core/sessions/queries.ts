import { infiniteQueryOptions, queryOptions } from '@tanstack/react-query';
import type { Page, SessionSummary, SessionView } from '#events';
import { read } from '../../engine/api/request';
import { readEveryPage } from '../../engine/api/pages';

export const sessionPath = (id: string): string => `/sessions/${encodeURIComponent(id)}`;

export const sessionQuery = (id: string) =>
  queryOptions({ queryKey: ['session', id], queryFn: () => read<SessionView>(sessionPath(id)) });

export const sessionsQuery = (workspaceId: string) =>
  infiniteQueryOptions({
    queryKey: ['workspace', workspaceId, 'sessions'],
    queryFn: ({ pageParam }) => read<Page<SessionSummary>>('/sessions', { workspaceId, after: pageParam }),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
  });

export const allSessionsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'allSessions'],
    queryFn: () => readEveryPage<SessionSummary>('/sessions', { workspaceId }),
  });
