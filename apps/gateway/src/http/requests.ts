import { Injectable } from '@nestjs/common';
import { Broker, Requester } from '#bus';
import { Refused, type Request, type RequestData, type RequestType } from '#events';
import { Metrics } from '../metrics/metrics.js';
import type { Sender } from './parameters.js';

@Injectable()
export class Requests {
  private readonly requester: Requester;

  constructor(
    broker: Broker,
    private readonly metrics: Metrics,
  ) {
    this.requester = new Requester(broker);
  }

  /** Answers with the result once it is committed, or throws the refusal. */
  async send<Type extends RequestType>(
    sender: Sender,
    type: Type,
    data: RequestData<Type>,
  ): Promise<unknown> {
    const observe = this.metrics.requestSeconds.startTimer({ type });
    const receipt = await this.requester.send({ type, data } as Request, sender);
    observe({ result: typeof receipt === 'string' ? receipt : receipt.ok ? 'accepted' : 'refused' });
    if (receipt === 'unsent') throw new Refused('unavailable');
    if (receipt === 'pending') throw new Refused('request_pending', undefined, { requestId: sender.id });
    if (!receipt.ok) throw new Refused(receipt.code ?? 'internal_error', receipt.detail, receipt.result);
    // The result is erased when its workspace is deleted.
    return receipt.result ?? {};
  }
}
