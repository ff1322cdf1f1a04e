export const removalRefusals = {
  workspace_purged: [409, 'The workspace’s files are purged, or about to be. Restore it first.'],
  workspace_not_purged: [409, 'Only a purged workspace can be restored.'],
  workspace_deleting: [409, 'The workspace is being deleted.'],
  confirm_mismatch: [409, 'That is not the exact name. Nothing was deleted.'],
  unsaved_files: [409, 'These files cannot be saved, and would be lost. Move them, or confirm with force.'],
  folder_in_use: [409, 'Another workspace works in this worktree. Delete that one first.'],
} as const;
