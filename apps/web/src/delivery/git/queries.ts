import { queryOptions } from '@tanstack/react-query';
import { FILES_KEY } from '../../engine/api/keys';
import { read } from '../../engine/api/request';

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

export const pullRequestQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'pullRequest'],
    queryFn: () => read('GET /workspaces/:id/pull-request/status', { id: workspaceId }),
  });
