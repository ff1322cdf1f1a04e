import { infiniteQueryOptions, queryOptions } from '@tanstack/react-query';
import type {
  AgentView,
  FolderView,
  Overview,
  Page,
  SessionSummary,
  SessionView,
  WorkspaceView,
} from '#events';
import { REREAD_MS } from './query-client';
import { read } from './request';

/** A host goes offline by falling silent, which no event announces. */
const HOST_CHECK_MS = 10_000;

export const workspacePath = (id: string): string => `/workspaces/${encodeURIComponent(id)}`;
export const sessionPath = (id: string): string => `/sessions/${encodeURIComponent(id)}`;

export const overviewQuery = queryOptions({
  queryKey: ['overview'],
  queryFn: () => read<Overview>('/overview'),
  refetchInterval: ({ state }) => (state.error ? REREAD_MS : HOST_CHECK_MS),
});

export const agentsQuery = queryOptions({
  queryKey: ['agents'],
  queryFn: async () => (await read<Page<AgentView>>('/agents')).items,
});

export const workspacesQuery = infiniteQueryOptions({
  queryKey: ['workspaces'],
  queryFn: ({ pageParam }) => read<Page<WorkspaceView>>('/workspaces', { after: pageParam }),
  initialPageParam: 0,
  getNextPageParam: (page) => page.next,
});

export const workspaceQuery = (id: string) =>
  queryOptions({ queryKey: ['workspace', id], queryFn: () => read<WorkspaceView>(workspacePath(id)) });

export const sessionsQuery = (workspaceId: string) =>
  infiniteQueryOptions({
    queryKey: ['workspace', workspaceId, 'sessions'],
    queryFn: ({ pageParam }) => read<Page<SessionSummary>>('/sessions', { workspaceId, after: pageParam }),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
  });

export const sessionQuery = (id: string) =>
  queryOptions({ queryKey: ['session', id], queryFn: () => read<SessionView>(sessionPath(id)) });

/** No event tells of a change on disk, so it is read again whenever the owner comes back to the tab. */
export const folderQuery = (path: string, host: string | undefined) =>
  queryOptions({
    queryKey: ['folder', host, path],
    queryFn: () => read<FolderView>('/folders', { path, host }),
    staleTime: 0,
  });
