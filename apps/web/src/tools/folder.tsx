import { useQuery } from '@tanstack/react-query';
import { use } from 'react';
import { workspaceQuery } from '../api/queries';
import { InWorkspace } from '../workspaces/in-workspace';

/** Shortens the paths inside the workspace, so that one outside it stands out. */
export function useShortPath(): (path: string) => string {
  const workspaceId = use(InWorkspace);
  const dir = useQuery({ ...workspaceQuery(workspaceId ?? ''), enabled: workspaceId !== null }).data?.dir;
  return (path) => (dir && path.startsWith(`${dir}/`) ? path.slice(dir.length + 1) : path);
}
