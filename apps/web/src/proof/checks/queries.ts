import { queryOptions } from '@tanstack/react-query';
import type { CheckRunView } from '#events';
import { read } from '../../engine/api/request';
import { workspacePath } from '../../core/workspaces/queries';

export const checkRunQuery = (workspaceId: string, id: string) =>
  queryOptions({
    queryKey: ['checkRun', id],
    queryFn: () => read<CheckRunView>(`${workspacePath(workspaceId)}/check-runs/${encodeURIComponent(id)}`),
  });
