import { useQuery } from '@tanstack/react-query';
import { readEveryPage } from '../../engine/api/pages';
import { read } from '../../engine/api/request';
import { workspacesQuery } from './queries';

/** Every workspace's name by its id, archived ones included. */
export function useWorkspaceNames(): Map<string, string> {
  const { data = [] } = useQuery({
    queryKey: [...workspacesQuery.queryKey, 'all'],
    queryFn: () => readEveryPage((query) => read('GET /workspaces', { query })),
  });
  return new Map(data.map(({ id, name }) => [id, name]));
}

export const asOptions = (names: Map<string, string>) =>
  [...names].map(([value, label]) => ({ value, label }));
