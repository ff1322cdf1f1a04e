import { useQuery } from '@tanstack/react-query';
import { workspaceQuery } from '../workspaces/queries';
import { useWorkspaceId } from '../workspaces/in-workspace';

/** Shortens the paths inside the workspace, so that one outside it stands out. */
export function useShortPath(): (path: string) => string {
  const workspaceId = useWorkspaceId();
  const dir = useQuery({ ...workspaceQuery(workspaceId ?? ''), enabled: workspaceId !== null }).data?.dir;
  return (path) => (dir && path.startsWith(`${dir}/`) ? path.slice(dir.length + 1) : path);
}
