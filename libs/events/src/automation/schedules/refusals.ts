export const scheduleRefusals = {
  schedule_not_found: [404, 'This workspace has no such schedule. List them for their ids.'],
} as const;
