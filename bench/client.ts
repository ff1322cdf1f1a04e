import { Pool } from 'undici';
import { io, type Socket } from 'socket.io-client';
import type { ClientMessages, ServerMessages, StoredEvent, Subscription } from '#events';
import { millisecondsOf } from './figure.js';

export type LiveSocket = Socket<ServerMessages, ClientMessages>;

const MAX_REPEATS = 5;

/** The public API. It uses undici's own calls, since `fetch` would cost more than the requests that it measures. */
export class Client {
  private readonly pool: Pool;
  private readonly sockets: LiveSocket[] = [];

  constructor(
    private readonly url: string,
    private readonly token: string,
  ) {
    this.pool = new Pool(url);
  }

  get<Answer>(path: string): Promise<Answer> {
    return this.json('GET', path);
  }

  post<Answer = { id: string }>(path: string, body: object = {}): Promise<Answer> {
    return this.json('POST', path, JSON.stringify(body));
  }

  async position(): Promise<number> {
    return (await this.get<{ position: number }>('/health')).position;
  }

  metrics(): Promise<string> {
    return this.call('GET', '/metrics');
  }

  async subscribe(subscription: Subscription): Promise<LiveSocket> {
    const auth = { token: this.token };
    const socket: LiveSocket = io(this.url, { auth, transports: ['websocket'], forceNew: true });
    this.sockets.push(socket);
    await new Promise<void>((connected, fail) =>
      socket.once('connect', connected).once('connect_error', fail),
    );
    return socket.emit('subscribe', subscription);
  }

  /** Does the work, and answers with the milliseconds from its start until an event of this type. */
  async until(type: StoredEvent['type'], work: () => Promise<unknown>): Promise<number> {
    const socket = await this.subscribe({ after: await this.position(), sessionIds: [] });
    const seen = new Promise<void>((resolve) =>
      socket.on('events', (events) => events.some((event) => event.type === type) && resolve()),
    );
    return millisecondsOf(() => Promise.all([seen, work()])).finally(() => socket.close());
  }

  async close(): Promise<void> {
    for (const socket of this.sockets) socket.close();
    await this.pool.destroy();
  }

  private async json<Answer>(method: string, path: string, body?: string): Promise<Answer> {
    return JSON.parse(await this.call(method, `/api${path}`, body)) as Answer;
  }

  private async call(
    method: string,
    path: string,
    body?: string,
    key?: string,
    repeats = 0,
  ): Promise<string> {
    const headers = {
      authorization: `Bearer ${this.token}`,
      'content-type': 'application/json',
      'idempotency-key': key,
    };
    const answer = await this.pool.request({ method, path, headers, body });
    const text = await answer.body.text();
    // Overloaded cores may take longer to decide than the gateway waits. The repeat counts in the time.
    if (answer.statusCode === 504 && repeats < MAX_REPEATS) {
      const { requestId } = JSON.parse(text) as { requestId: string };
      return this.call(method, path, body, requestId, repeats + 1);
    }
    if (answer.statusCode >= 300) throw new Error(`${method} ${path} answered ${answer.statusCode}: ${text}`);
    return text;
  }
}
