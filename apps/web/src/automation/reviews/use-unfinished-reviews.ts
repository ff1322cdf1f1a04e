import { useQuery } from '@tanstack/react-query';
import type { SessionSummary } from '#events';
import { overviewQuery } from '../../core/live/overview-query';

export const useUnfinishedReviews = (workspaceId: string): SessionSummary[] =>
  useQuery(overviewQuery)
    .data?.workspaces.find(({ id }) => id === workspaceId)
    ?.sessions.filter(({ kind, status }) => kind === 'review' && status !== 'idle') ?? [];
