import { queryOptions } from '@tanstack/react-query';
import type {
  GitStatusView,
  OperationView,
  PullRequestDraft,
  PullRequestLink,
  PullRequestView,
} from '#events';
import { FILES_KEY } from '../../engine/api/keys';
import { workspacePath } from '../../core/workspaces/queries';
import { read } from '../../engine/api/request';

const FORGE_CHECK_MS = 30_000;

export const gitPath = (workspaceId: string): string => `${workspacePath(workspaceId)}/git`;
export const pullRequestPath = (workspaceId: string): string => `${workspacePath(workspaceId)}/pull-request`;

export const gitStatusQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: [FILES_KEY, workspaceId, 'git'],
    queryFn: () => read<GitStatusView>(gitPath(workspaceId)),
  });

export const operationQuery = (workspaceId: string, id: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'operation', id],
    queryFn: () => read<OperationView>(`${workspacePath(workspaceId)}/operations/${encodeURIComponent(id)}`),
  });

export const draftQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'pullRequestDraft'],
    queryFn: () => read<PullRequestDraft>(`${pullRequestPath(workspaceId)}/draft`),
  });

/** No event tells of what happens on the forge. */
export const pullRequestQuery = (workspaceId: string, { url }: PullRequestLink) =>
  queryOptions({
    queryKey: [FILES_KEY, url],
    queryFn: () => read<PullRequestView>(pullRequestPath(workspaceId)),
    staleTime: 0,
    refetchInterval: ({ state }) => state.data?.state !== 'merged' && FORGE_CHECK_MS,
    refetchIntervalInBackground: false,
  });
