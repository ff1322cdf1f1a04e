import { EventEmitter, once } from 'node:events';
import { jetstream, type JetStreamClient } from '@nats-io/jetstream';
import { connect, type ConnectionOptions, type Msg, type NatsConnection } from '@nats-io/transport-node';
import { Logger } from '@nestjs/common';
import { subjects } from '#events';
import { ExplainedError, messageOf, type Installation } from '#platform';
import { ensureStreams } from './streams.js';

/** nats.js takes credentials as options, not from the URL. A cluster's URLs are separated by commas. */
function optionsFrom(natsUrl: string): ConnectionOptions {
  const urls = natsUrl.split(',').map((url) => new URL(url.trim()));
  const [user, pass] = [urls[0]?.username, urls[0]?.password].map((part) => decodeURIComponent(part ?? ''));
  return {
    servers: urls.map(({ host }) => host),
    ...(urls[0]?.protocol === 'tls:' && { tls: {} }),
    ...(pass ? { user, pass } : user ? { token: user } : {}),
  };
}

/** One connection to NATS, which comes back by itself for as long as the service runs. */
export class Broker {
  readonly jetstream: JetStreamClient;
  private readonly changes = new EventEmitter<{ up: [] }>().setMaxListeners(0);
  private isUp = true;

  private constructor(
    readonly connection: NatsConnection,
    private readonly replicas: number,
  ) {
    this.jetstream = jetstream(connection);
    void this.watchStatus();
  }

  static async connect({ servers, settings }: Installation): Promise<Broker> {
    try {
      const connection = await connect({
        ...optionsFrom(servers.natsUrl),
        inboxPrefix: subjects.inboxPrefix,
        maxReconnectAttempts: -1,
        reconnectTimeWait: 250,
        pingInterval: 10_000,
        ignoreAuthErrorAbort: true,
        noAsyncTraces: true,
      });
      const broker = new Broker(connection, settings.natsReplicas);
      await broker.ensureStreams();
      return broker;
    } catch (error) {
      throw new ExplainedError(
        `Cannot use NATS: ${messageOf(error)}. Check REPRISE_NATS_URL, and that JetStream is on.`,
      );
    }
  }

  ensureStreams(): Promise<void> {
    return ensureStreams(this.connection, this.replicas);
  }

  async isUpWithin(ms: number): Promise<boolean> {
    if (!this.isUp)
      await once(this.changes, 'up', { signal: AbortSignal.timeout(ms) }).catch(() => undefined);
    return this.isUp;
  }

  onReconnect(listener: () => void): void {
    this.changes.on('up', listener);
  }

  /** At most once: while NATS is away, the message is dropped. */
  tell(subject: string, message: unknown): void {
    if (this.isUp && !this.connection.isClosed()) this.connection.publish(subject, JSON.stringify(message));
  }

  listen(subject: string, listener: (message: Msg) => void | Promise<void>, queue?: string): void {
    const deliver = async (message: Msg) => listener(message);
    this.connection.subscribe(subject, {
      queue,
      callback(error, message) {
        (error ? Promise.reject(error) : deliver(message)).catch((failure: unknown) =>
          new Logger('Broker').warn(`${subject}: ${messageOf(failure)}`),
        );
      },
    });
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  private async watchStatus(): Promise<void> {
    for await (const { type } of this.connection.status()) {
      if (type === 'disconnect') this.isUp = false;
      if (type !== 'reconnect') continue;
      this.isUp = true;
      this.changes.emit('up');
    }
  }
}
