import { setTimeout as sleep } from 'node:timers/promises';
import type { ConsumerMessages, JsMsg } from '@nats-io/jetstream';
import { Server, type CustomTransportStrategy } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';
import { LIMITS, type Service } from '#events';
import { Allowance, messageOf, Tally } from '#platform';
import { isOutage, type Submission } from '#db';
import type { Broker } from './broker.js';
import { readMessage } from './read-message.js';
import { consumeQueue, type Queue } from './request-queues.js';

/** The pattern of messages that hold no valid request, or one to be parked. */
export const UNDECIDABLE = 'undecidable';

const SAMPLE_EVERY_MS = 10_000;
const RETRY_AFTER_MS = 500;
const TRIES_BEFORE_PARKING = 3;

type Unreadable = Extract<Submission, { refusal: object }>;

/**
 * Feeds a service's requests to its `@EventPattern` handlers, at least once. A handler returns the
 * receipt, and only then is the message acknowledged. Handlers run side by side, so they share batches.
 */
export class JetStreamTransport extends Server implements CustomTransportStrategy {
  private readonly inHand = new Set<string>();
  private readonly deciding = new Map<string, Promise<unknown>>();
  private readonly pulls = new Map<Queue, ConsumerMessages>();
  private readonly unreadable = new Allowance(LIMITS.unreadableMessages);
  private readonly skipped = new Tally<Unreadable>(SAMPLE_EVERY_MS, (count, last) =>
    this.storeSample(count, last),
  );
  private isClosed = false;

  constructor(
    private readonly broker: Broker,
    private readonly service: Service,
  ) {
    super();
  }

  listen(ready: () => void): void {
    // A server that comes back may have lost its streams.
    this.broker.onReconnect(() => this.pulls.forEach((pull) => pull.stop()));
    void this.consumeUntilClosed('gateway');
    void this.consumeUntilClosed('outside');
    ready();
  }

  close(): void {
    this.isClosed = true;
    this.pulls.forEach((pull) => pull.stop());
  }

  on(): void {
    // This transport has no status events of its own; the broker has them.
  }

  unwrap<Connection>(): Connection {
    return this.broker.connection as Connection;
  }

  private async consumeUntilClosed(queue: Queue): Promise<void> {
    while (!this.isClosed) {
      try {
        if (!(await this.broker.isUpWithin(1000))) continue;
        const messages = await consumeQueue(this.broker, this.service, queue);
        this.pulls.set(queue, messages);
        if (this.isClosed) messages.stop();
        for await (const message of messages) void this.take(message, queue);
      } catch (error) {
        if (!this.isClosed) this.logger.warn(`Not consuming requests: ${messageOf(error)}`);
        await sleep(250);
      }
    }
  }

  private async take(message: JsMsg, queue: Queue): Promise<void> {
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
      if (queue === 'outside' && 'refusal' in submission && !this.unreadable.take()) {
        this.skipped.add(submission);
        return message.ack();
      }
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

  private storeSample(count: number, { refusal, ...sample }: Unreadable): void {
    const tally = `Unreadable messages come too fast to store each. This is the last of ${count}.`;
    this.logger.warn(`${tally} ${refusal.detail}`);
    this.handle({ ...sample, refusal: { ...refusal, detail: `${tally} ${refusal.detail}` } }).catch(
      (error: unknown) => this.logger.warn(messageOf(error)),
    );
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
