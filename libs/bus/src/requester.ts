import { randomUUID } from 'node:crypto';
import { createInbox } from '@nats-io/transport-node';
import { Logger } from '@nestjs/common';
import { receipt, serviceOf, subjects, type PublishedEnvelope, type Receipt, type Request } from '#events';
import { messageOf } from '#platform';
import type { Broker } from './broker.js';

const DECIDE_WITHIN_MS = 10_000;
const REPEAT_EVERY_MS = 2500;
const WAIT_FOR_BROKER_MS = 2000;

/** Publishes the gateway's requests, and waits for their receipts. */
export class Requester {
  private readonly inbox = createInbox(subjects.inboxPrefix);
  private readonly awaited = new Map<string, (receipt: Receipt) => void>();
  private readonly unsent: (() => void)[] = [];

  constructor(private readonly broker: Broker) {
    broker.listen(`${this.inbox}.*`, (message) =>
      this.awaited.get(message.subject)?.(receipt.parse(message.json())),
    );
  }

  /** `unsent` means that nothing happened; `pending`, that the request may yet be decided. */
  async send(
    request: Request,
    sender: { id: string; actor: string },
  ): Promise<Receipt | 'unsent' | 'pending'> {
    if (!(await this.broker.isUpWithin(WAIT_FOR_BROKER_MS))) return 'unsent';
    const replyto = `${this.inbox}.${randomUUID()}`;
    const envelope: PublishedEnvelope = {
      specversion: '1.0',
      source: 'gateway',
      ...sender,
      ...request,
      replyto,
    };
    const subject = subjects.gatewayRequest(serviceOf(request.type), request.type);
    // The request or its receipt can be lost with the broker. A repeat is harmless, and covers both.
    const repeat = () => void this.broker.store([{ subject, body: envelope }]).catch(() => undefined);

    return new Promise((resolve) => {
      const repeating = setInterval(repeat, REPEAT_EVERY_MS).unref();
      const settle = (answer: Receipt | 'unsent' | 'pending') => {
        clearInterval(repeating);
        clearTimeout(deadline);
        this.awaited.delete(replyto);
        resolve(answer);
      };
      const deadline = setTimeout(settle, DECIDE_WITHIN_MS, 'pending').unref();
      this.awaited.set(replyto, settle);
      const publish = () => {
        try {
          this.broker.tell(subject, envelope);
        } catch (error) {
          // Such as a server whose `max_payload` is below the largest body.
          new Logger(Requester.name).warn(`${request.type} was not sent: ${messageOf(error)}`);
          settle('unsent');
        }
      };
      // The receipt is all the acknowledgement that is needed. Requests that came in together leave in one write.
      if (this.unsent.push(publish) === 1) setImmediate(() => this.publishUnsent());
    });
  }

  private publishUnsent(): void {
    for (const publish of this.unsent.splice(0)) publish();
  }
}
