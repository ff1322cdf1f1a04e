import { useQuery } from '@tanstack/react-query';
import type { Overview } from '#events';
import { overviewQuery } from '../live/overview-query';

/** An agent whose usage limit is reached or near. */
export type Quota = Overview['quotas'][number];

export const useQuotas = (): Quota[] =>
  useQuery({ ...overviewQuery, select: ({ quotas }) => quotas }).data ?? [];

export const useQuota = (host: string | undefined, agentId: string): Quota | undefined =>
  useQuotas().find((quota) => quota.host === host && quota.id === agentId);
