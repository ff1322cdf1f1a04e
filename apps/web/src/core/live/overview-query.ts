import { queryOptions } from '@tanstack/react-query';
import type { Overview } from '#events';
import { REREAD_MS } from '../../engine/api/query-client';
import { read } from '../../engine/api/request';

/** A host goes offline by falling silent, which no event announces. */
const HOST_CHECK_MS = 10_000;

/** No event announces the reset of a usage limit either. */
function untilNextCheck({ now, quotas }: Overview): number {
  const waits = quotas.flatMap(({ quotaUntil }) =>
    quotaUntil ? Date.parse(quotaUntil) - Date.parse(now) : [],
  );
  return Math.max(REREAD_MS, Math.min(HOST_CHECK_MS, ...waits));
}

/** The snapshot that a tab starts from. Each feature picks its own part of it, and so needs no request of its own. */
export const overviewQuery = queryOptions({
  queryKey: ['overview'],
  queryFn: () => read('GET /overview'),
  refetchInterval: ({ state }) => (state.error || !state.data ? REREAD_MS : untilNextCheck(state.data)),
});
