import { addressOf, type RouteInput, type RouteKey } from '#events';
import type { Answer, Input, ReadRoute, DetailedProblem } from './routes';
import { currentToken, forgetToken } from './token';

/** Longer than the gateway waits for a receipt or an operation, so that its own answer comes first. */
const TIMEOUT_MS = 25_000;

/** "limits.maxHours" becomes "Max hours". */
const labelOf = (path: string) =>
  (path.split('.').findLast((step) => /\D/.test(step)) ?? 'request')
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/^./, (first) => first.toUpperCase());

const wordsFor = ({ fields, detail }: DetailedProblem) =>
  fields?.map(({ path, message }) => `${labelOf(path)}: ${message}`).join(' ') ?? detail;

export class RequestError extends Error {
  constructor(
    readonly route: string,
    /** Null when no answer of Reprise's arrived. */
    readonly problem: DetailedProblem | null,
  ) {
    super(problem ? wordsFor(problem) : 'Reprise did not answer. Check that it is running, then try again.');
  }
}

/** The request got no verdict: it may or may not have taken effect, and is safe to repeat with its key. */
export const isUnanswered = (error: unknown): boolean =>
  error instanceof RequestError && (error.problem === null || error.problem.status > 500);

export const problemOf = (error: unknown): DetailedProblem | null =>
  error instanceof RequestError ? error.problem : null;

/** Its workspace was deleted, or never was. */
export const isGone = (error: unknown): boolean =>
  ['workspace_not_found', 'session_not_found'].includes(problemOf(error)?.code ?? '');

/** The one place where an answer is taken on trust. The gateway's handlers are typed by the same table. */
const jsonOf = async <Json>(response: Response) =>
  (response.status === 204 ? {} : await response.json()) as Json;

interface Sending {
  method: string;
  path: string;
  body?: object;
  key?: string;
}

async function send<Result>(
  { method, path, body, key }: Sending,
  decode: (response: Response) => Promise<Result>,
) {
  const route = `${method} /api${path}`;
  const token = currentToken();
  const headers = new Headers();
  if (token) headers.set('Authorization', `Bearer ${token}`);
  if (key) headers.set('Idempotency-Key', key);
  if (body) headers.set('Content-Type', body instanceof Blob ? body.type : 'application/json');

  let problem: DetailedProblem;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetch(`/api${path}`, { method, headers, body: sent, signal });
    if (response.ok) return await decode(response);
    problem = await jsonOf(response);
  } catch {
    throw new RequestError(route, null);
  }
  if (problem.code === 'unauthorized' && token === currentToken()) forgetToken();
  throw new RequestError(route, problem);
}

/** Sends once. `key` is the idempotency key, and `file` takes the place of a JSON body. */
export const request = <Key extends RouteKey>(
  route: Key,
  input: RouteInput<Key> | undefined,
  { key, file }: { key?: string; file?: Blob } = {},
): Promise<Answer<Key>> =>
  send({ ...addressOf(route, input ?? {}), body: file ?? input?.body, key }, jsonOf<Answer<Key>>);

export const read = <Key extends ReadRoute>(route: Key, ...[input]: Input<Key>): Promise<Answer<Key>> =>
  request(route, input);

/** For what is not JSON, and so is not in the table of routes. */
export const download = (path: string): Promise<Blob> =>
  send({ method: 'GET', path }, (response) => response.blob());
