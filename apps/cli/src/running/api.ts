import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import {
  addressOf,
  problem,
  routeAnswers,
  storedShape,
  type Problem,
  type RouteInput,
  type RouteKey,
  type Routes,
} from '#events';
import { ExplainedError, messageOf, ownerTokenOf, type Settings } from '#platform';

const TIMEOUT_MS = 30_000;
const MAX_ATTEMPTS = 6;

export class Refusal extends ExplainedError {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

/** Reprise is down, starting or cut off from its servers, so the same call may work later. */
export class Unreachable extends ExplainedError {}

class Undecided extends Unreachable {}

interface Call {
  method: string;
  path: string;
  body: object | undefined;
  key: string;
}

/** The gateway's HTTP API, called as the owner. */
export class Api {
  constructor(
    private readonly url: string,
    private readonly settings: Settings,
  ) {}

  call<Key extends RouteKey>(route: Key, input: RouteInput<Key>): Promise<Routes[Key]['answer']> {
    return this.callOnce(randomUUID(), route, input, routeAnswers[route].answer);
  }

  /**
   * Repeating a write with the same key does nothing more, so one that is undecided is asked again.
   * An earlier release may have stored the answer under a fixed key, so `needed` names only the fields in use.
   */
  async callOnce<Key extends RouteKey, Answer>(
    key: string,
    route: Key,
    input: RouteInput<Key>,
    needed: z.ZodType<Answer>,
  ): Promise<Answer> {
    const call = { ...addressOf(route, input), body: input.body, key };
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.send(call, storedShape(needed));
      } catch (error) {
        if (!(error instanceof Undecided) || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  /** The end of the log, or null while Reprise is not ready. */
  async position(): Promise<number | null> {
    const health = await this.call('GET /health', {}).catch(() => null);
    return health?.position ?? null;
  }

  async signInLink(): Promise<string> {
    return (await this.call('POST /sign-in-links', {})).url;
  }

  private async send<Answer>({ method, path, body, key }: Call, shape: z.ZodType<Answer>) {
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers: {
        authorization: `Bearer ${ownerTokenOf(this.settings)}`,
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...(method !== 'GET' && { 'idempotency-key': key }),
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error: Error) => {
      throw new Unreachable(`Reprise does not answer at ${this.url}: ${messageOf(error.cause ?? error)}`);
    });

    const answer: unknown = await response.json().catch(() => undefined);
    const expected = shape.safeParse(answer);
    if (response.ok && expected.success) return expected.data;
    const refusal = problem.safeParse(answer);
    const detail =
      refusal.data?.detail ??
      `${this.url} gave an unexpected answer (${response.status}) to ${method} /api${path}.`;
    const wasCutOff = response.ok && answer === undefined;
    if (refusal.data?.code === 'request_pending') throw new Undecided(detail);
    if (response.status >= 500 || wasCutOff) throw new Unreachable(detail);
    throw refusal.success ? new Refusal(refusal.data) : new ExplainedError(detail);
  }
}
