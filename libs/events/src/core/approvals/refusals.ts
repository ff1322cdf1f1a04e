export const approvalRefusals = {
  approval_not_found: [404, 'This session has no such approval.'],
  approval_settled: [409, 'This approval was already answered, or its turn has ended.'],
} as const;
