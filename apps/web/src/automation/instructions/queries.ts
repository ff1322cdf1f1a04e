import { queryOptions } from '@tanstack/react-query';
import type { InstructionView } from '#events';
import { readEveryPage } from '../../engine/api/pages';
import { workspacePath } from '../../core/workspaces/queries';

export const instructionsPath = (workspaceId: string): string =>
  `${workspacePath(workspaceId)}/auto-loop/messages`;

export const instructionsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'instructions'],
    queryFn: () => readEveryPage<InstructionView>(instructionsPath(workspaceId)),
  });
