import { z } from 'zod';
import { shorten, type FailureCause } from '#events';
import { messageOf } from '#platform';

const AUTH_REQUIRED = -32000;

const agentError = z.object({
  code: z.number().optional().catch(undefined),
  data: z
    .object({ errorKind: z.string(), codexErrorInfo: z.unknown(), message: z.string(), details: z.string() })
    .partial()
    .catch({}),
});

const fieldsOf = (error: unknown) => agentError.safeParse(error).data ?? { code: undefined, data: {} };

export function describeError(error: unknown): string {
  const { data } = fieldsOf(error);
  const message = messageOf(error).replace(/^Internal error:?\s*/, '');
  return shorten(
    [message, data.message ?? data.details].filter(Boolean).join(': ') || messageOf(error),
    2000,
  );
}

// A bare number proves nothing ("line 429"), so a status counts only after a word that makes it one.
const status = (codes: string) => `\\b(?:error|status|code|http)\\W{0,3}(?:${codes})\\b`;

const QUOTA =
  /(?:hit|reached|exceeded) your [\w -]{0,30}(?:limit|quota)|usage limit|exhausted your|quota (?:exceeded|will reset)/i;
const AUTH = new RegExp(
  `authentication|unauthorized|invalid (?:x-)?api[ -]key|not logged in|please run /login|${status('401')}`,
  'i',
);
const TRANSIENT = new RegExp(
  `rate.?limit|overloaded|too many requests|no capacity|(?:service|temporarily) unavailable|internal server error|bad gateway|timed? ?out|connection (?:error|reset|refused)|socket hang up|fetch failed|ECONN|ENOTFOUND|EAI_AGAIN|${status('408|429|5\\d\\d')}`,
  'i',
);

/** Why an agent answered with this error: from its fields where they tell, else from its text. */
export function causeOf(error: unknown): Extract<FailureCause, 'auth' | 'quota' | 'transient' | 'error'> {
  const { code = 0, data } = fieldsOf(error);
  const text = describeError(error);
  if (code === AUTH_REQUIRED || code === 401 || data.errorKind === 'authentication_failed') return 'auth';
  if (data.errorKind === 'billing_error' || data.errorKind === 'invalid_request') return 'error';
  if (data.codexErrorInfo === 'usageLimitExceeded') return 'quota';
  if (data.errorKind === 'server_error' || data.errorKind === 'overloaded' || (code >= 500 && code < 600))
    return 'transient';
  // The fields say only "rate limit", for a spent plan and a busy minute alike.
  if (QUOTA.test(text)) return 'quota';
  if (code === 429 || data.errorKind === 'rate_limit') return 'transient';
  if (AUTH.test(text)) return 'auth';
  return TRANSIENT.test(text) ? 'transient' : 'error';
}
