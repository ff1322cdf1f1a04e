import { queryOptions } from '@tanstack/react-query';
import { readEveryPage } from '../../engine/api/pages';
import { read } from '../../engine/api/request';

/** Not under the workspace's key: there may be thousands, and most of its events leave them alone. */
export const tasksQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['tasks', workspaceId],
    queryFn: () => readEveryPage((query) => read('GET /workspaces/:id/tasks', { id: workspaceId, query })),
  });
