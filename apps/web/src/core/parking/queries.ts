import { queryOptions } from '@tanstack/react-query';
import type { ParkedView } from '#events';
import { readEveryPage } from '../../engine/api/pages';

export const parkedQuery = queryOptions({
  queryKey: ['parked'],
  queryFn: () => readEveryPage<ParkedView>('/parked-requests'),
});
