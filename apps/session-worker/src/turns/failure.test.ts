import { RequestError } from '@agentclientprotocol/sdk';
import { expect, it } from 'vitest';
import { causeOf } from './failure.js';

it.each([
  [
    'quota',
    "Internal error: You've hit your limit · resets 1:30am (Asia/Dhaka)",
    -32603,
    { errorKind: 'rate_limit' },
  ],
  ['quota', "Internal error: You've hit your limit · resets Apr 23 at 4pm (America/Recife)", -32603, {}],
  [
    'quota',
    'Internal error: You’ve hit your session limit · resets 12:50am (America/Los_Angeles)',
    -32603,
    {},
  ],
  ['quota', "Internal error: You've hit your limit · resets 12pm (UTC)", -32603, { errorKind: 'rate_limit' }],
  [
    'quota',
    'Internal error',
    -32603,
    { message: 'You’ve hit your usage limit. Try again at 5:42 PM.', codexErrorInfo: 'usageLimitExceeded' },
  ],
  [
    'quota',
    'Internal error',
    -32603,
    {
      message: "You've hit your usage limit. Try again in 5 days 22 hours 11 minutes.",
      codexErrorInfo: 'usageLimitExceeded',
    },
  ],
  ['quota', 'You have exhausted your capacity on this model. Your quota will reset after 8h44m7s.', 429, {}],
  ['quota', 'You have exhausted your daily quota on this model.', 429, {}],
  ['transient', 'Internal error: Rate limit exceeded', -32603, { errorName: 'APIError' }],
  ['transient', 'Internal error: API Error: 529 Overloaded', -32603, { errorKind: 'server_error' }],
  ['transient', 'No capacity available for this model on the server', 503, {}],
  ['error', 'Internal error: Credit balance is too low', -32603, { errorKind: 'billing_error' }],
  ['auth', 'Authentication required', -32000, {}],
  ['error', 'Internal error: cannot parse line 429 of settings.json', -32603, {}],
  ['transient', 'Internal error: API Error: 502 Bad Gateway', -32603, {}],
  ['auth', 'Internal error: API Error: 401 invalid x-api-key', -32603, {}],
  ['error', 'Internal error: 500 files could not be read', -32603, {}],
])('reads the cause %s from “%s”', (cause, message, code, data) => {
  expect(causeOf(new RequestError(code, message, data))).toBe(cause);
});
