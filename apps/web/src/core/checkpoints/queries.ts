import { queryOptions } from '@tanstack/react-query';
import type { CheckpointView } from '#events';
import { readPages } from '../../engine/api/pages';
import { workspacePath } from '../workspaces/queries';

export const checkpointsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['checkpoints', workspaceId],
    queryFn: () => readPages<CheckpointView>(`${workspacePath(workspaceId)}/checkpoints`),
  });
