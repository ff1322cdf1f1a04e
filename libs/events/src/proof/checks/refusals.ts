export const checkRefusals = {
  check_run_not_found: [404, 'This workspace has no such check run.'],
} as const;
