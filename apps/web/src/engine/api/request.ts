import type { Problem } from '#events';
import { currentToken, forgetToken } from './token';

/** Longer than the gateway waits for a receipt or an operation, so that its own answer comes first. */
const TIMEOUT_MS = 25_000;

export type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE';

export class RequestError extends Error {
  constructor(
    readonly route: string,
    /** Null when no answer of Reprise's arrived. */
    readonly problem: Problem | null,
  ) {
    super(problem?.detail ?? 'Reprise did not answer. Check that it is running, then try again.');
  }
}

/** The request got no verdict: it may or may not have taken effect, and is safe to repeat with its key. */
export const isUnanswered = (error: unknown): boolean =>
  error instanceof RequestError && (error.problem === null || error.problem.status > 500);

export const problemOf = (error: unknown): Problem | null =>
  error instanceof RequestError ? error.problem : null;

/** Its workspace was deleted, or never was. */
export const isGone = (error: unknown): boolean =>
  ['workspace_not_found', 'session_not_found'].includes(problemOf(error)?.code ?? '');

function answerOf(response: Response): Promise<unknown> | null {
  if (response.status === 204) return null;
  return response.headers.get('Content-Type')?.startsWith('image/') ? response.blob() : response.json();
}

export async function request<Answer>(
  method: Method,
  path: string,
  { body, key }: { body?: object; key?: string } = {},
): Promise<Answer> {
  const route = `${method} /api${path}`;
  const token = currentToken();
  const headers = new Headers();
  if (token) headers.set('Authorization', `Bearer ${token}`);
  if (key) headers.set('Idempotency-Key', key);
  if (body) headers.set('Content-Type', body instanceof Blob ? body.type : 'application/json');

  let response: Response;
  let answer: unknown;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    response = await fetch(`/api${path}`, { method, headers, body: sent, signal });
    answer = await answerOf(response);
  } catch {
    throw new RequestError(route, null);
  }
  if (response.ok) return answer as Answer;

  const problem = answer as Problem;
  if (problem.code === 'unauthorized' && token === currentToken()) forgetToken();
  throw new RequestError(route, problem);
}

export function read<Answer>(path: string, query: Record<string, string | number | undefined> = {}) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return request<Answer>('GET', given.length ? `${path}?${new URLSearchParams(given).toString()}` : path);
}
