import { Injectable } from '@nestjs/common';
import { Broker, Requester } from '#bus';
import { describeIssues, requestSchemas, type Request, type RequestData, type RequestType } from '#events';
import type { Sender } from './parameters.js';
import { Refused } from './problems.js';

@Injectable()
export class Requests {
  private readonly requester: Requester;

  constructor(broker: Broker) {
    this.requester = new Requester(broker);
  }

  /** Answers with the result once it is committed, or throws the refusal. */
  async send<Type extends RequestType>(
    sender: Sender,
    type: Type,
    data: RequestData<Type>,
  ): Promise<unknown> {
    // An agent's arguments are renamed on their way here, so they have not been checked as a whole.
    const checked = requestSchemas[type].safeParse(data);
    if (!checked.success) throw new Refused('invalid_request', describeIssues(checked.error.issues));
    const receipt = await this.requester.send({ type, data } as Request, sender);
    if (receipt === 'unsent') throw new Refused('unavailable');
    if (receipt === 'pending') throw new Refused('request_pending', undefined, { requestId: sender.id });
    if (!receipt.ok) throw new Refused(receipt.code ?? 'internal_error', receipt.detail, receipt.result);
    return receipt.result;
  }
}
