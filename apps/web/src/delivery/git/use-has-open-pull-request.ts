import { useQuery } from '@tanstack/react-query';
import type { WorkspaceView } from '#events';
import { pullRequestQuery } from './queries';

/** One that cannot be read does not count: opening another adopts it, if it is still open. */
export function useHasOpenPullRequest({ id, pullRequest }: WorkspaceView): boolean {
  const enabled = pullRequest !== null;
  const { data, isPending } = useQuery({ ...pullRequestQuery(id), enabled });
  return enabled && (isPending || (!data?.problem && (data?.state === 'open' || data?.state === 'draft')));
}
