import { createContext, use, type ReactNode } from 'react';
import { DraftOwner } from '../../engine/storage/draft-owners';

const WorkspaceId = createContext<string | null>(null);

/** The id of the workspace that this part of the page belongs to. */
export const useWorkspaceId = (): string | null => use(WorkspaceId);

export function InWorkspace({ id, children }: { id: string; children: ReactNode }) {
  return (
    <WorkspaceId value={id}>
      <DraftOwner value={id}>{children}</DraftOwner>
    </WorkspaceId>
  );
}
