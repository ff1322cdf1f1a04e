import { LIMITS } from '../../engine/limits.js';

export const turnRefusals = {
  queue_full: [409, `A session holds ${LIMITS.queuedMessages} queued messages at most. Remove one, or wait.`],
  message_not_found: [404, 'This session has no such message.'],
  message_started: [409, 'The message has already gone to the agent. Send a new one instead.'],
  turn_over: [409, 'The turn is over.'],
} as const;
