import { infiniteQueryOptions, queryOptions } from '@tanstack/react-query';
import { read } from '../../engine/api/request';

export const workspacesQuery = infiniteQueryOptions({
  queryKey: ['workspaces'],
  queryFn: ({ pageParam }) => read('GET /workspaces', { query: { after: pageParam } }),
  initialPageParam: 0,
  getNextPageParam: (page) => page.next,
});

export const workspaceQuery = (id: string) =>
  queryOptions({ queryKey: ['workspace', id], queryFn: () => read('GET /workspaces/:id', { id }) });

/** No event tells of a change on disk, so it is read again whenever the owner comes back to the tab. */
export const folderQuery = (path: string, host: string | undefined) =>
  queryOptions({
    queryKey: ['folder', host, path],
    queryFn: () => read('GET /folders', { query: { path, host } }),
    staleTime: 0,
  });
