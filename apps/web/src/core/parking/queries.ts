import { queryOptions } from '@tanstack/react-query';
import { readEveryPage } from '../../engine/api/pages';
import { read } from '../../engine/api/request';

export const parkedQuery = queryOptions({
  queryKey: ['parked'],
  queryFn: () => readEveryPage((query) => read('GET /parked-requests', { query })),
});
