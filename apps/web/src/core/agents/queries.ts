import { queryOptions } from '@tanstack/react-query';
import type { AgentView, Page } from '#events';
import { read } from '../../engine/api/request';

export const agentPath = ({ id, host }: Pick<AgentView, 'id' | 'host'>, part: 'probe' | 'quota'): string =>
  `/agents/${encodeURIComponent(id)}/${part}?host=${encodeURIComponent(host)}`;

export const agentsQuery = queryOptions({
  queryKey: ['agents'],
  queryFn: async () => (await read<Page<AgentView>>('/agents')).items,
});
