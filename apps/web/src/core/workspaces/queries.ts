import { infiniteQueryOptions, queryOptions } from '@tanstack/react-query';
import type { FolderView, Page, WorkspaceView } from '#events';
import { read } from '../../engine/api/request';

export const workspacePath = (id: string): string => `/workspaces/${encodeURIComponent(id)}`;

export const workspacesQuery = infiniteQueryOptions({
  queryKey: ['workspaces'],
  queryFn: ({ pageParam }) => read<Page<WorkspaceView>>('/workspaces', { after: pageParam }),
  initialPageParam: 0,
  getNextPageParam: (page) => page.next,
});

export const workspaceQuery = (id: string) =>
  queryOptions({ queryKey: ['workspace', id], queryFn: () => read<WorkspaceView>(workspacePath(id)) });

/** No event tells of a change on disk, so it is read again whenever the owner comes back to the tab. */
export const folderQuery = (path: string, host: string | undefined) =>
  queryOptions({
    queryKey: ['folder', host, path],
    queryFn: () => read<FolderView>('/folders', { path, host }),
    staleTime: 0,
  });
