import type { WorkspaceView } from '#events';

export const WORKSPACE_STATUSES: Record<WorkspaceView['status'], string> = {
  preparing: 'Preparing',
  ready: 'Ready',
  failed: 'Setup failed',
  archived: 'Archived',
  purged: 'Purged',
};

export const isPutAway = ({ status }: WorkspaceView): boolean => status === 'archived' || status === 'purged';
