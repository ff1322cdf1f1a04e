import { queryOptions } from '@tanstack/react-query';
import type { TaskView } from '#events';
import { readEveryPage } from '../../engine/api/pages';
import { workspacePath } from '../../core/workspaces/queries';

export const taskPath = (workspaceId: string, id: string): string =>
  `${workspacePath(workspaceId)}/tasks/${encodeURIComponent(id)}`;

/** Not under the workspace's key: there may be thousands, and most of its events leave them alone. */
export const tasksQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['tasks', workspaceId],
    queryFn: () => readEveryPage<TaskView>(`${workspacePath(workspaceId)}/tasks`),
  });
