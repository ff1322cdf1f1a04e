import { Controller, HttpCode } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { queries } from '#bus';
import { readEvents } from '#db';
import { workspaceViewOf } from '#domain';
import { refuseLosses, type DeletionAnswer, type DeletionQuery, type Purge } from '#events';
import { From, Id, Reply, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';
import { OperationController } from '../git/operation-controller.js';

@Controller()
export class RemovalController extends OperationController {
  @Route('POST /workspaces/:id/purge', 'owner', 'Saves a checkpoint, and removes the worktree')
  @HttpCode(200)
  async purge(body: Purge, @From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    // The host looks again once all has stopped. Looking now spares the work a Stop for a purge that is then refused.
    if (!body.force) refuseLosses(await this.reads.askWorkspaceHost(queries.unsavedFiles, { workspaceId }));
    await this.runOperation(sender, reply, 'WorkspacePurgeRequested', { workspaceId, ...body });
    return this.reads.ofWorkspace(workspaceId, (_, workspace) => workspaceViewOf(workspace));
  }

  @Route(
    'POST /workspaces/:id/restore',
    'owner',
    'Makes a purged workspace’s worktree again, uncommitted work included',
  )
  @HttpCode(200)
  restore(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'WorkspaceRestoreRequested', { workspaceId });
  }

  @Route(
    'DELETE /workspaces/:id',
    'owner',
    'Deletes a workspace and its text, which stays in the files of Postgres and NATS until they reuse the space',
  )
  async delete(
    query: DeletionQuery,
    @From() sender: Sender,
    @Reply() reply: FastifyReply,
    @Id() workspaceId: string,
  ): Promise<DeletionAnswer> {
    await this.runOperation(sender, reply, 'WorkspaceDeletionRequested', { workspaceId, ...query });
    const [event] = await this.reads.get(({ db }) =>
      readEvents(db, { after: 0, limit: 1, workspaceId, type: 'WorkspaceDeleted' }),
    );
    return event?.type === 'WorkspaceDeleted'
      ? { deleted: true, keptBranch: event.data.keptBranch }
      : { deleted: false, keptBranch: null };
  }
}
