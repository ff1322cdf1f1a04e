import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { ask, Broker, plainPatterns, queries } from '#bus';
import { Ledger, type ReadableSubmission, type Submission } from '#db';
import { createWorkspace } from '#domain';
import { DEFAULT_HOST, type Receipt, type Request } from '#events';

@Controller()
export class RequestsController {
  constructor(
    private readonly ledger: Ledger,
    private readonly broker: Broker,
  ) {}

  @EventPattern(plainPatterns('session'))
  decide(@Payload() submission: Submission): Promise<Receipt> {
    return this.ledger.decide(submission);
  }

  /** The folder is looked at first, by its own host, since a transaction does no other I/O. */
  @EventPattern('WorkspaceRequested')
  async createWorkspace(
    @Payload() submission: ReadableSubmission<Request<'WorkspaceRequested'>>,
  ): Promise<Receipt> {
    const { data } = submission.request;
    const folder = await ask(this.broker, queries.folder(data.host ?? DEFAULT_HOST), {
      path: data.path,
      baseBranch: data.baseBranch,
    });
    return this.ledger.decide(submission, (state, context) => createWorkspace(state, data, folder, context));
  }
}
