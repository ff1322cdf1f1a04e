export const reviewRefusals = {
  review_return_pending: [409, 'Another review has yet to report back. Wait for it, or stop it.'],
  review_no_session: [409, 'The workspace has no session to report to. Review without a return.'],
  review_over: [409, 'The review has ended, so its verdict stands.'],
  review_no_findings: [409, 'This session submitted no findings. Add tasks by hand.'],
  not_the_reviewer: [409, 'Only the session that was asked to review can give the verdict.'],
} as const;
