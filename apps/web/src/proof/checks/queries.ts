import { queryOptions } from '@tanstack/react-query';
import { read } from '../../engine/api/request';

export const checkRunQuery = (workspaceId: string, id: string) =>
  queryOptions({
    queryKey: ['checkRun', id],
    queryFn: () => read('GET /workspaces/:id/check-runs/:checkRunId', { id: workspaceId, checkRunId: id }),
  });
