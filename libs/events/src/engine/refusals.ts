import { LIMITS } from './limits.js';

export const engineRefusals = {
  invalid_request: [400, 'The request is not valid.'],
  unknown_type: [400, 'No such request type.'],
  wrong_subject: [400, 'The request was published on the subject of another type.'],
  not_found: [404, 'No such route.'],
  request_not_found: [404, 'No request with this id has been decided yet.'],
  too_large: [
    413,
    `The body is larger than ${LIMITS.bodyBytes / 1024} KB, or an image larger than ${LIMITS.imageBytes / 2 ** 20} MB. Send less.`,
  ],
  idempotency_conflict: [409, 'This key was already used for another request. Use a new key.'],
  too_many_requests: [429, 'There are too many of these at once. Try again in a second.'],
  internal_error: [500, 'Reprise could not handle this request. Its log has the cause.'],
  unavailable: [503, 'Reprise is not ready, and nothing happened. Try again shortly.'],
  request_pending: [504, 'The request is sent but not yet decided. Repeat it with the same key.'],
} as const;
