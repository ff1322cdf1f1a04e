export const workspaceRefusals = {
  workspace_not_found: [404, 'No workspace has this id. Check it against the list of workspaces.'],
  workspace_archived: [409, 'The workspace is archived. Unarchive it first.'],
  workspace_not_failed: [409, 'Only a workspace whose setup failed can be retried.'],
  workspace_not_ready: [409, 'The workspace is not set up yet. Wait for its setup, or retry it.'],
  workspace_busy: [409, 'Something is working in this folder. Wait for it, or stop it.'],
  not_a_worktree: [
    409,
    'This workspace works in your folder itself, so it has no worktree or branch of its own.',
  ],
  folder_missing: [
    409,
    'The workspace’s folder is gone. Purge and restore the workspace to bring back its last checkpoint.',
  ],
  folder_taken: [409, 'Another Reprise has this folder. Stop it first.'],
  home_moved: [409, 'The home has moved. Let the workspace use its worktree there.'],
  repository_missing: [409, 'The workspace’s repository is gone. Give its new path.'],
  workspace_not_moved: [409, 'The workspace’s folders are where they were, so it needs no new path.'],
} as const;
