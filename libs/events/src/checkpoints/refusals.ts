export const checkpointRefusals = {
  checkpoint_not_found: [404, 'This workspace has no checkpoint of that turn.'],
  nothing_to_undo: [409, 'There is no rewind to undo.'],
} as const;
