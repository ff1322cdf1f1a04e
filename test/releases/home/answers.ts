import type { FrozenHome } from './frozen-home.js';
import { withoutPlaces } from './places.js';

export interface Question {
  /** Below /api. */
  path: string;
  /** The holder of one of the manifest's tokens. By default, the owner. */
  as?: string;
  /** Makes it a POST with this idempotency key. */
  repeat?: { key: string; body: unknown };
}

export interface Answer {
  status: number;
  type: string | null;
  body: unknown;
}

export type FrozenAnswer = Question & { answer: Answer };

export async function ask(
  { reprise, manifest }: FrozenHome,
  { path, as, repeat }: Question,
): Promise<Answer> {
  const response = await fetch(`${reprise.url}/api${path.replaceAll('{{root}}', reprise.sandbox.root)}`, {
    method: repeat ? 'POST' : 'GET',
    headers: {
      authorization: `Bearer ${as ? manifest.tokens[as] : reprise.token}`,
      ...(repeat && { 'idempotency-key': repeat.key, 'content-type': 'application/json' }),
    },
    // A gateway whose clock is stopped would wait for an absent host for ever.
    signal: AbortSignal.timeout(60_000),
    body: repeat && JSON.stringify(repeat.body),
  });
  const type = response.headers.get('content-type');
  const bytes = Buffer.from(await response.arrayBuffer());
  const body = type?.includes('json')
    ? JSON.parse(withoutPlaces(reprise, bytes.toString()))
    : bytes.toString('base64');
  return { status: response.status, type, body };
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Where today's value differs from a frozen one. An object may gain fields, but a list gains no item. */
export function changesIn(frozen: unknown, today: unknown, at: string): string[] {
  if (!isObject(frozen) || !isObject(today) || Array.isArray(frozen) !== Array.isArray(today))
    return frozen === today ? [] : [`${at} was ${JSON.stringify(frozen)}, and is ${JSON.stringify(today)}`];
  const keys = [...(Array.isArray(frozen) ? ['length'] : []), ...Object.keys(frozen)];
  return keys.flatMap((key) => changesIn(frozen[key], today[key], `${at}.${key}`));
}

/** A page says how long the log is, and services that are up go on appending to it. */
function withoutLogLength({ body, ...answer }: Answer): Answer {
  if (!isObject(body) || !('items' in body)) return { ...answer, body };
  const { position: _, ...page } = body;
  return { ...answer, body: page };
}

export async function changedAnswers(
  home: FrozenHome,
  answers: FrozenAnswer[],
  { isUp = false } = {},
): Promise<string[]> {
  const changes: string[] = [];
  for (const { answer, ...question } of answers) {
    const frozen = isUp ? withoutLogLength(answer) : answer;
    changes.push(
      ...changesIn(frozen, await ask(home, question), `${question.as ?? 'owner'} ${question.path}: `),
    );
  }
  return changes;
}
