import { queryOptions } from '@tanstack/react-query';
import { readEveryPage } from '../../engine/api/pages';
import { read } from '../../engine/api/request';

export const commentsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'comments'],
    queryFn: () => readEveryPage((query) => read('GET /workspaces/:id/comments', { id: workspaceId, query })),
  });
