export const checkpointRefusals = {
  checkpoint_not_found: [404, 'This workspace has no checkpoint of that turn.'],
} as const;
