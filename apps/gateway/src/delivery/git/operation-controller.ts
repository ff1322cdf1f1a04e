import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import { operationViewOf } from '#domain';
import { Refused, type OperationView, type RequestData, type RequestResult, type RequestType } from '#events';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import type { Sender } from '../../engine/parameters.js';

type OperationRequest = {
  [Type in RequestType]: RequestResult<Type> extends OperationView ? Type : never;
}[RequestType];

const WAIT_MS = 15_000;
const POLL_MS = 50;

/** A git operation is carried out by its host after the request is decided. A route waits a while for its end. */
export class OperationController extends FeatureController {
  /** Throws its failure, and sets 202 if it is still under way. */
  protected async runOperation<Type extends OperationRequest>(
    sender: Sender,
    reply: FastifyReply,
    type: Type,
    data: RequestData<Type>,
  ): Promise<OperationView> {
    const accepted: OperationView = await this.requests.send(sender, type, data);
    for (const deadline = performance.now() + WAIT_MS; ; await sleep(POLL_MS)) {
      // Deleting a workspace erases its operations, and the id in their receipts.
      const row = accepted.id && (await this.reads.view((state) => state.get('operations', accepted.id)));
      if (!row) return accepted;
      if (row.status === 'failed')
        throw new Refused(row.code ?? 'git_failed', row.detail ?? undefined, {
          operationId: row.id,
          files: row.files,
        });
      if (row.status !== 'done' && performance.now() < deadline) continue;
      if (row.status !== 'done') void reply.status(202);
      return operationViewOf(row);
    }
  }
}
