import { queryOptions } from '@tanstack/react-query';
import { FILES_KEY } from '../../engine/api/keys';
import { read } from '../../engine/api/request';

const FORGE_CHECK_MS = 30_000;

export const gitStatusQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: [FILES_KEY, workspaceId, 'git'],
    queryFn: () => read('GET /workspaces/:id/git', { id: workspaceId }),
  });

export const operationQuery = (workspaceId: string, id: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'operation', id],
    queryFn: () => read('GET /workspaces/:id/operations/:operationId', { id: workspaceId, operationId: id }),
  });

export const draftQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'pullRequestDraft'],
    queryFn: () => read('GET /workspaces/:id/pull-request/draft', { id: workspaceId }),
  });

/** No event tells of what happens on the forge. */
export const pullRequestQuery = (workspaceId: string, url: string) =>
  queryOptions({
    queryKey: [FILES_KEY, url],
    queryFn: () => read('GET /workspaces/:id/pull-request', { id: workspaceId }),
    staleTime: 0,
    refetchInterval: ({ state }) => state.data?.state !== 'merged' && FORGE_CHECK_MS,
    refetchIntervalInBackground: false,
  });
