import type { WorkspaceView } from '#events';

export const WORKSPACE_STATUSES: Record<WorkspaceView['status'], string> = {
  preparing: 'Preparing',
  ready: 'Ready',
  failed: 'Setup failed',
  unavailable: 'Folder unavailable',
  archived: 'Archived',
  purged: 'Purged',
};

/** What a composer says in place of its invitation. */
export const COMPOSER_HINTS: Partial<Record<WorkspaceView['status'], string>> = {
  archived: 'Unarchive the workspace to send a message.',
  purged: 'Restore the workspace to send a message.',
};

export const isPutAway = ({ status }: WorkspaceView): boolean => status === 'archived' || status === 'purged';
