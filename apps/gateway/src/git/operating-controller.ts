import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import { operationViewOf } from '#domain';
import { operationView, Refused, type OperationView, type RequestData, type RequestType } from '#events';
import { FeatureController } from '../http/feature-controller.js';
import type { Sender } from '../http/parameters.js';

const WAIT_MS = 15_000;
const POLL_MS = 50;

/** A git operation is carried out by its host after the request is decided. A route waits a while for its end. */
export class OperatingController extends FeatureController {
  /** Throws its failure, and sets 202 if it is still under way. Undefined once its workspace is deleted. */
  protected async operate<Type extends RequestType>(
    sender: Sender,
    reply: FastifyReply,
    type: Type,
    data: RequestData<Type>,
  ): Promise<OperationView | undefined> {
    const accepted = await this.requests.send(sender, type, data);
    const id = operationView.safeParse(accepted).data?.id ?? '';
    for (const deadline = Date.now() + WAIT_MS; ; await sleep(POLL_MS)) {
      const row = await this.reads.view((state) => state.get('operations', id));
      if (row?.status === 'failed')
        throw new Refused(row.code ?? 'git_failed', row.detail ?? undefined, {
          operationId: id,
          files: row.files,
        });
      if (row && row.status !== 'done' && Date.now() < deadline) continue;
      if (row && row.status !== 'done') void reply.status(202);
      return row && operationViewOf(row);
    }
  }
}
