import { queryOptions } from '@tanstack/react-query';
import type { LoopView } from '#events';
import { read } from '../../engine/api/request';
import { workspacePath } from '../../core/workspaces/queries';

export const loopPath = (workspaceId: string): string => `${workspacePath(workspaceId)}/auto-loop`;

export const loopQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'loop'],
    queryFn: () => read<LoopView>(loopPath(workspaceId)),
  });
