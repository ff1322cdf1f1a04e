import { Injectable } from '@nestjs/common';
import { Histogram } from 'prom-client';
import { Broker, Requester } from '#bus';
import { Refused, type Request, type RequestData, type RequestResult, type RequestType } from '#events';
import type { Sender } from './parameters.js';

@Injectable()
export class Requests {
  readonly durations = new Histogram({
    name: 'reprise_request_duration_seconds',
    help: 'From publishing a request at this gateway to its receipt.',
    labelNames: ['type', 'result'],
    buckets: [0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10],
    registers: [],
  });

  private readonly requester: Requester;

  constructor(broker: Broker) {
    this.requester = new Requester(broker);
  }

  /**
   * Answers with the result once it is committed, or throws the refusal. A repeat's result lacks the
   * fields that were added since it was stored, and is empty once its workspace is deleted.
   */
  async send<Type extends RequestType>(
    sender: Sender,
    type: Type,
    data: RequestData<Type>,
  ): Promise<RequestResult<Type>> {
    const observe = this.durations.startTimer({ type });
    const receipt = await this.requester.send({ type, data } as Request, sender);
    observe({ result: typeof receipt === 'string' ? receipt : receipt.ok ? 'accepted' : 'refused' });
    if (receipt === 'unsent') throw new Refused('unavailable');
    if (receipt === 'pending') throw new Refused('request_pending', undefined, { requestId: sender.id });
    if (!receipt.ok) throw new Refused(receipt.code ?? 'internal_error', receipt.detail, receipt.result);
    // Not parsed, since a repeat gets the first answer as it was stored.
    return (receipt.result ?? {}) as RequestResult<Type>;
  }
}
