import { useQuery } from '@tanstack/react-query';
import { createContext, use, type ReactNode } from 'react';
import { workspaceQuery } from '../api/queries';

const Folder = createContext<string | undefined>(undefined);

export function InFolderOf({ workspaceId, children }: { workspaceId: string; children: ReactNode }) {
  return <Folder value={useQuery(workspaceQuery(workspaceId)).data?.dir}>{children}</Folder>;
}

/** Shortens the paths inside the workspace, so that one outside it stands out. */
export function useShortPath(): (path: string) => string {
  const dir = use(Folder);
  return (path) => (dir && path.startsWith(`${dir}/`) ? path.slice(dir.length + 1) : path);
}
