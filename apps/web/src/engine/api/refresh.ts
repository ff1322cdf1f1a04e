import { hashKey, type Query, type QueryKey } from '@tanstack/react-query';
import { coalesce } from './coalesce';
import { FILES_KEY } from './keys';
import { queryClient } from './query-client';

const GAP_MS = 200;

const refreshers = new Map<string, () => Promise<void>>();

async function reread(queryKey: QueryKey): Promise<void> {
  const predicate = (query: Query) => queryKey.length > 0 || query.queryKey[0] !== FILES_KEY;
  // A read under way may predate the change, and cancelling it would starve a busy page.
  const underWay = queryClient.getQueryCache().findAll({ queryKey, predicate, fetchStatus: 'fetching' });
  await Promise.allSettled(underWay.flatMap((query) => query.promise ?? []));
  await queryClient.invalidateQueries({ queryKey, predicate }, { cancelRefetch: false });
}

export function refresh(queryKey: QueryKey): Promise<void> {
  const hash = hashKey(queryKey);
  const refresher = refreshers.get(hash) ?? coalesce(() => reread(queryKey), GAP_MS);
  refreshers.set(hash, refresher);
  return refresher();
}

/** All but the reads of files. */
export const refreshAll = (): Promise<void> => refresh([]);
export const refreshFiles = (workspaceId: string): Promise<void> => refresh([FILES_KEY, workspaceId]);
