import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { problem, type Problem } from '#events';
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

interface Write {
  body?: unknown;
  /** Repeating a write with the same key does nothing more. */
  key?: string;
}

/** The gateway's HTTP API, called as the owner. */
export class Api {
  constructor(
    private readonly url: string,
    private readonly settings: Settings,
  ) {}

  get<Answer>(path: string, shape: z.ZodType<Answer>): Promise<Answer> {
    return this.call('GET', path, shape, {});
  }

  /** On a busy machine a request may be undecided for a while. Its key makes asking again safe. */
  async post<Answer>(
    path: string,
    shape: z.ZodType<Answer>,
    { body, key = randomUUID() }: Write = {},
  ): Promise<Answer> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.call('POST', path, shape, { body, key });
      } catch (error) {
        if (!(error instanceof Undecided) || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  delete<Answer>(path: string, shape: z.ZodType<Answer>): Promise<Answer> {
    return this.call('DELETE', path, shape, {});
  }

  /** The end of the log, or null while Reprise is not ready. */
  async position(): Promise<number | null> {
    const health = await this.get('/health', z.object({ position: z.int() })).catch(() => null);
    return health?.position ?? null;
  }

  async signInLink(): Promise<string> {
    return (await this.post('/sign-in-links', z.object({ url: z.string() }))).url;
  }

  private async call<Answer>(method: string, path: string, shape: z.ZodType<Answer>, { body, key }: Write) {
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers: {
        authorization: `Bearer ${ownerTokenOf(this.settings)}`,
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...(key && { 'idempotency-key': key }),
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
