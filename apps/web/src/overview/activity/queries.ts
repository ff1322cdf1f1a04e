import { useDidUpdate, useThrottledValue } from '@mantine/hooks';
import { keepPreviousData, queryOptions } from '@tanstack/react-query';
import { queryClient, REREAD_MS } from '../../engine/api/query-client';
import { read } from '../../engine/api/request';

const ACTIVITY_KEY = 'activity';
const GAP_MS = 2000;
const DRIFT_MS = 60_000;

/** Time changes these too, and nobody needs them from a hidden tab. */
const drifting = {
  staleTime: 0,
  refetchInterval: ({ state }: { state: { error: Error | null } }) => (state.error ? REREAD_MS : DRIFT_MS),
  refetchIntervalInBackground: false,
};

export const activityQuery = queryOptions({
  queryKey: [ACTIVITY_KEY, 'lanes'],
  queryFn: () => read('GET /activity'),
  ...drifting,
});

/** Since a time, or for a number of days. */
export const newsQuery = (period: string | number) =>
  queryOptions({
    queryKey: [ACTIVITY_KEY, 'news', period],
    queryFn: () =>
      read('GET /news', {
        query: {
          since:
            typeof period === 'string' ? period : new Date(Date.now() - period * 86_400_000).toISOString(),
        },
      }),
    placeholderData: keepPreviousData,
    ...drifting,
  });

/** Nearly any event may change them, so they follow the log's position, at a calm pace. */
export function useFreshActivity(position: number): void {
  const calm = useThrottledValue(position, GAP_MS);
  useDidUpdate(
    () => void queryClient.invalidateQueries({ queryKey: [ACTIVITY_KEY] }, { cancelRefetch: false }),
    [calm],
  );
}
