export const lineageRefusals = {
  trace_not_found: [404, 'No event, turn, session or task has this position or id.'],
} as const;
