import { EventEmitter, once } from 'node:events';
import { jetstream, type JetStreamClient } from '@nats-io/jetstream';
import { connect, type Msg, type NatsConnection } from '@nats-io/transport-node';
import { Logger } from '@nestjs/common';
import { subjects } from '#events';
import { ExplainedError, messageOf, natsOptions, type Installation } from '#platform';
import { storeMessages, type Outgoing } from './store-messages.js';
import { awaitStreams, ensureStreams, lacksStorage, purgeEventsOf } from './streams.js';

/** One connection to NATS, which comes back by itself for as long as the service runs. */
export class Broker {
  readonly jetstream: JetStreamClient;
  private readonly changes = new EventEmitter<{ up: [] }>().setMaxListeners(0);
  private isUp = true;
  private ensuring: Promise<void> | undefined;

  private constructor(
    readonly connection: NatsConnection,
    private readonly replicas: number,
  ) {
    this.jetstream = jetstream(connection);
    void this.watchStatus();
  }

  static async connect({ servers, settings }: Installation, { noEcho = false } = {}): Promise<Broker> {
    let connection: NatsConnection | undefined;
    try {
      connection = await connect({
        ...natsOptions(servers.natsUrl),
        inboxPrefix: subjects.inboxPrefix,
        maxReconnectAttempts: -1,
        reconnectTimeWait: 250,
        pingInterval: 10_000,
        ignoreAuthErrorAbort: true,
        noAsyncTraces: true,
        noEcho,
      });
      await awaitStreams(connection, settings.natsReplicas);
      return new Broker(connection, settings.natsReplicas);
    } catch (error) {
      await connection?.close();
      const advice = lacksStorage(error)
        ? 'Its JetStream needs room for 512 MB. Free some of its disk, or raise its max_file_store.'
        : 'Check REPRISE_NATS_URL and REPRISE_NATS_REPLICAS, and that JetStream is on.';
      throw new ExplainedError(`Cannot use NATS: ${messageOf(error)}. ${advice}`);
    }
  }

  /** Callers that come together share one look. */
  ensureStreams(): Promise<void> {
    this.ensuring ??= ensureStreams(this.connection, this.replicas).finally(
      () => (this.ensuring = undefined),
    );
    return this.ensuring;
  }

  /** Resolves once streams hold the messages. After a failure, the next try finds a lost stream made again. */
  async store(messages: Outgoing[]): Promise<void> {
    try {
      await storeMessages(this.connection, messages);
    } catch (error) {
      this.ensureStreams().catch(() => undefined);
      throw error;
    }
  }

  purgeEventsOf(workspaceId: string): Promise<void> {
    return purgeEventsOf(this.connection, this.replicas, workspaceId);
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
