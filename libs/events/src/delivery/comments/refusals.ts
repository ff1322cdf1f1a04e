export const commentRefusals = {
  comment_not_found: [404, 'This workspace has no such comment. It may have been sent.'],
  no_comments: [409, 'There is no comment to send.'],
  too_many_comments: [409, 'The comments would no longer fit in one message. Send those that are there.'],
} as const;
