import { Injectable } from '@nestjs/common';
import { Database, Ledger, type Submission } from '#db';
import type { Receipt } from '#events';
import { Broker } from './broker.js';
import { probeReviewer } from './reviewer-probe.js';

/** Decides a request that needs only the stored state. */
@Injectable()
export class RequestDecider {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    private readonly ledger: Ledger,
  ) {}

  async decide(submission: Submission): Promise<Receipt> {
    if ('request' in submission && submission.failure === undefined)
      await probeReviewer(this.database, this.broker, submission.request, this.ledger.shutdownSignal);
    return this.ledger.decide(submission);
  }
}
