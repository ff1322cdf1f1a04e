import { setTimeout as sleep } from 'node:timers/promises';
import { AckPolicy, jetstreamManager, type ConsumerMessages, type JsMsg } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { Server, type CustomTransportStrategy } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';
import { subjects, type Service } from '#events';
import { messageOf } from '#platform';
import { isOutage, type Submission } from '#db';
import type { Broker } from './broker.js';
import { readMessage } from './read-message.js';
import { REQUESTS_STREAM } from './streams.js';

/** The pattern of messages that hold no valid request, or one to be parked. */
export const UNDECIDABLE = 'undecidable';

const REDELIVER_AFTER_MS = 5000;
const RETRY_AFTER_MS = 500;
const TRIES_BEFORE_PARKING = 3;

/** A pull dies with the node that led its consumer. nats.js would wait out `expires` between its tries to mend it. */
async function stopWhenSilent(messages: ConsumerMessages): Promise<void> {
  for await (const { type } of messages.status()) if (type === 'heartbeats_missed') messages.stop();
}

/**
 * Feeds a service's requests to its `@EventPattern` handlers, at least once. A handler returns the
 * receipt, and only then is the message acknowledged. Handlers run side by side, so they share batches.
 */
export class JetStreamTransport extends Server implements CustomTransportStrategy {
  private readonly inHand = new Set<string>();
  private readonly deciding = new Map<string, Promise<unknown>>();
  private messages: ConsumerMessages | undefined;
  private isClosed = false;

  constructor(
    private readonly broker: Broker,
    private readonly service: Service,
  ) {
    super();
  }

  listen(ready: () => void): void {
    // A server that comes back may have lost its streams.
    this.broker.onReconnect(() => this.messages?.stop());
    void this.consumeUntilClosed();
    ready();
  }

  close(): void {
    this.isClosed = true;
    this.messages?.stop();
  }

  on(): void {
    // This transport has no status events of its own; the broker has them.
  }

  unwrap<Connection>(): Connection {
    return this.broker.connection as Connection;
  }

  private async consumeUntilClosed(): Promise<void> {
    while (!this.isClosed) {
      try {
        if (!(await this.broker.isUpWithin(1000))) continue;
        this.messages = await this.subscribe();
        if (this.isClosed) this.messages.stop();
        for await (const message of this.messages) void this.take(message);
      } catch (error) {
        if (!this.isClosed) this.logger.warn(`Not consuming requests: ${messageOf(error)}`);
        await sleep(250);
      }
    }
  }

  private async subscribe(): Promise<ConsumerMessages> {
    await this.broker.ensureStreams();
    const { consumers } = await jetstreamManager(this.broker.connection);
    await consumers.add(REQUESTS_STREAM, {
      durable_name: this.service,
      filter_subject: subjects.requestsOf(this.service),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(REDELIVER_AFTER_MS),
    });
    const consumer = await this.broker.jetstream.consumers.get(REQUESTS_STREAM, this.service);
    const messages = await consumer.consume({
      max_messages: 512,
      expires: 10_000,
      idle_heartbeat: 1000,
      abort_on_missing_resource: true,
    });
    void stopWhenSilent(messages);
    return messages;
  }

  private async take(message: JsMsg): Promise<void> {
    const fallbackId = `message-${message.seq}-${message.info.timestampNanos}`;
    // While Postgres is away, the broker keeps offering what is already waiting here.
    if (this.inHand.has(fallbackId)) return;
    this.inHand.add(fallbackId);
    try {
      const { submission, replyTo } = readMessage({
        subject: message.subject,
        data: message.data,
        fallbackId,
      });
      const receipt = await this.handleOnce(submission).catch((error: unknown) => {
        const mayPass = this.isClosed || isOutage(error) || message.info.deliveryCount < TRIES_BEFORE_PARKING;
        if (mayPass || !('request' in submission)) throw error;
        return this.handle({ ...submission, failure: messageOf(error) });
      });
      message.ack();
      if (replyTo) this.broker.tell(replyTo, receipt);
    } catch (error) {
      if (this.isClosed) return;
      this.logger.error(`A request on ${message.subject} will be delivered again: ${messageOf(error)}`);
      message.nak(RETRY_AFTER_MS);
    } finally {
      this.inHand.delete(fallbackId);
    }
  }

  /** A sender repeats a request that is slow. Doing its work again for each repeat would make it slower still. */
  private handleOnce(submission: Submission): Promise<unknown> {
    const { actor, source, id, hash } = submission;
    const key = JSON.stringify([actor, source, id, hash, 'request' in submission]);
    const receipt =
      this.deciding.get(key) ?? this.handle(submission).finally(() => this.deciding.delete(key));
    this.deciding.set(key, receipt);
    return receipt;
  }

  private async handle(submission: Submission): Promise<unknown> {
    const pattern =
      'request' in submission && submission.failure === undefined ? submission.request.type : UNDECIDABLE;
    const handler = this.getHandlerByPattern(pattern);
    if (!handler) throw new Error(`No handler takes ${pattern}.`);
    return lastValueFrom(this.transformToObservable(handler(submission)));
  }
}
