import { z } from 'zod';
import { shorten } from '#events';

/** An HTTP response, as `gh api --include` and `glab api --include` print it. */
export interface Answer {
  status: number;
  /** By their names in lower case. */
  headers: Map<string, string>;
  body: string;
}

/** A rate limit without a time is waited out for at least a minute, as GitHub asks. */
const DEFAULT_WAIT_MS = 60_000;
/** The rest of a rate limit is left to the owner's own use. */
const SPARED = 0.1;

export function readAnswer(printed: string): Answer | undefined {
  const [whole, status, lines = ''] = /^HTTP\/\S+ (\d{3}).*\n((?:.+\r\n)*)\r\n/.exec(printed) ?? [];
  if (whole === undefined) return undefined;
  const headers = [...lines.matchAll(/^([\w-]+): (.*)/gm)].map(
    ([, name = '', value = '']) => [name.toLowerCase(), value] as const,
  );
  return { status: Number(status), headers: new Map(headers), body: printed.slice(whole.length) };
}

/** GitHub's headers begin with `x-`, and GitLab's do not. NaN for one that is missing. */
const rateLimit = ({ headers }: Answer, part: string) =>
  Number(headers.get(`x-ratelimit-${part}`) ?? headers.get(`ratelimit-${part}`));

const endOfLimit = (answer: Answer, now: number) => {
  const [seconds, reset] = [Number(answer.headers.get('retry-after')), rateLimit(answer, 'reset') * 1000];
  return seconds > 0 ? now + seconds * 1000 : reset > now ? reset : now + DEFAULT_WAIT_MS;
};

/** When to ask again, in epoch milliseconds, if the request was refused for a rate limit. */
export function limitedUntil(answer: Answer, now: number): number | undefined {
  const { status, body } = answer;
  const isLimited =
    status === 429 ||
    (status === 403 && (rateLimit(answer, 'remaining') === 0 || /rate limit/i.test(body))) ||
    graphqlErrorsIn(answer).some(({ type }) => type?.startsWith('RATE_LIMIT'));
  return isLimited ? endOfLimit(answer, now) : undefined;
}

/** The same, if the request was answered but few more would be. */
export const lowUntil = (answer: Answer, now: number): number | undefined =>
  rateLimit(answer, 'remaining') < rateLimit(answer, 'limit') * SPARED ? endOfLimit(answer, now) : undefined;

const failed = z.object({
  message: z.unknown().optional(),
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).catch([]),
});

function failureIn({ headers, body }: Answer) {
  const isJson =
    /[/+]json/.test(headers.get('content-type') ?? '') &&
    body.startsWith('{') &&
    body.trimEnd().endsWith('}');
  return isJson ? failed.parse(JSON.parse(body)) : undefined;
}

export const graphqlErrorsIn = (answer: Answer) =>
  answer.status === 200 ? (failureIn(answer)?.errors ?? []) : [];

/** What the forge gave as its reason. */
export function reasonIn(answer: Answer): string {
  const { message, errors = [] } = failureIn(answer) ?? {};
  const said = [
    typeof message === 'string' ? message : JSON.stringify(message),
    ...errors.map((each) => each.message),
  ];
  return shorten(said.filter(Boolean).join(' ') || `HTTP ${answer.status}`, 1000);
}
