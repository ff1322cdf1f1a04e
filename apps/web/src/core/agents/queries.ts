import { queryOptions } from '@tanstack/react-query';
import { read } from '../../engine/api/request';

export const agentsQuery = queryOptions({
  queryKey: ['agents'],
  queryFn: async () => (await read('GET /agents')).items,
});
