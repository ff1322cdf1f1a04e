import { queryOptions } from '@tanstack/react-query';
import { readEveryPage } from '../../engine/api/pages';
import { read } from '../../engine/api/request';

export const instructionsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'instructions'],
    queryFn: () =>
      readEveryPage((query) => read('GET /workspaces/:id/auto-loop/messages', { id: workspaceId, query })),
  });
