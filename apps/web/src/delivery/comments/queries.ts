import { queryOptions } from '@tanstack/react-query';
import type { CommentView } from '#events';
import { readEveryPage } from '../../engine/api/pages';
import { workspacePath } from '../../core/workspaces/queries';

export const commentsPath = (workspaceId: string): string => `${workspacePath(workspaceId)}/comments`;

export const commentsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'comments'],
    queryFn: () => readEveryPage<CommentView>(commentsPath(workspaceId)),
  });
