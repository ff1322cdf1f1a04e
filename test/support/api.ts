import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { StoredEvent } from '#events';

interface Call {
  /** A string or a buffer is sent as it is; anything else as JSON. */
  body?: unknown;
  /** `undefined` leaves out a header that is otherwise sent. */
  headers?: Record<string, string | undefined>;
}

/** The HTTP API, as the holder of one token. Paths are below /api. */
export class Api {
  constructor(
    private readonly url: string,
    private readonly token: string,
  ) {}

  as(token: string): Api {
    return new Api(this.url, token);
  }

  /** Any answer, refusals included. It uses node:http because fetch cannot set Host. */
  async call(method: string, path: string, { body, headers }: Call = {}) {
    const payload =
      typeof body === 'string' || Buffer.isBuffer(body) || body === undefined ? body : JSON.stringify(body);
    const all = {
      authorization: `Bearer ${this.token}`,
      'content-type': payload === undefined ? undefined : 'application/json',
      ...headers,
    };
    const sent = request(`${this.url}/api${path}`, {
      method,
      agent: false,
      headers: Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)),
    }).end(payload);
    const response: IncomingMessage = (await once(sent, 'response'))[0];
    // A server may refuse, and hang up, before the whole body is sent.
    sent.on('error', () => {});
    const answer = await text(response);
    return {
      status: response.statusCode,
      headers: response.headers,
      body: answer ? JSON.parse(answer) : undefined,
    };
  }

  get = (path: string) => this.succeed('GET', path);
  post = (path: string, body?: unknown) => this.succeed('POST', path, body);
  patch = (path: string, body: unknown) => this.succeed('PATCH', path, body);
  delete = (path: string) => this.succeed('DELETE', path);

  /** The whole log, or the part that a filter of `GET /events` selects. */
  async events(filter: { type?: string; workspaceId?: string; after?: number } = {}): Promise<StoredEvent[]> {
    const query = new URLSearchParams({ ...filter, after: String(filter.after ?? 0), limit: '1000' });
    const { items, next } = await this.get(`/events?${query.toString()}`);
    return next === undefined ? items : [...items, ...(await this.events({ ...filter, after: next }))];
  }

  private async succeed(method: string, path: string, body?: unknown) {
    let answer = await this.call(method, path, { body });
    // A busy machine may take longer to decide than the gateway waits. This is what a client should do then.
    while (answer.body?.code === 'request_pending')
      answer = await this.call(method, path, { body, headers: { 'idempotency-key': answer.body.requestId } });
    if (Number(answer.status) >= 300) {
      throw new Error(`${method} ${path} answered ${answer.status}: ${JSON.stringify(answer.body)}`);
    }
    return answer.body;
  }
}
