import { queryOptions } from '@tanstack/react-query';
import { read } from '../../engine/api/request';

export const loopQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'loop'],
    queryFn: () => read('GET /workspaces/:id/auto-loop', { id: workspaceId }),
  });
