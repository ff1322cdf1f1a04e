import { queryOptions } from '@tanstack/react-query';
import { readPages } from '../../engine/api/pages';
import { read } from '../../engine/api/request';

export const checkpointsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['checkpoints', workspaceId],
    queryFn: () => readPages((query) => read('GET /workspaces/:id/checkpoints', { id: workspaceId, query })),
  });
