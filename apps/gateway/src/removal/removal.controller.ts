import { Body, Controller, Delete, HttpCode, Post, Query } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { queries } from '#bus';
import { readEvents } from '#db';
import { workspaceViewOf } from '#domain';
import {
  deletionAnswer,
  deletionQuery,
  purge,
  Refused,
  workspaceView,
  type DeletionAnswer,
  type DeletionQuery,
  type Purge,
} from '#events';
import { OperatingController } from '../git/operating-controller.js';
import { Endpoint } from '../http/endpoint.js';
import { From, Id, Reply, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id')
export class RemovalController extends OperatingController {
  @Endpoint('owner', 'Saves a checkpoint, and removes the worktree', workspaceView)
  @Post('purge')
  @HttpCode(200)
  async purge(
    @From() sender: Sender,
    @Reply() reply: FastifyReply,
    @Id() workspaceId: string,
    @Body({ schema: purge }) body: Purge,
  ) {
    // The host looks again once all has stopped. Looking now spares the work a Stop for a purge that is then refused.
    const files = body.force
      ? []
      : (await this.reads.aboutFiles(queries.unsavedFiles, { workspaceId })).items;
    if (files.length > 0) throw new Refused('unsaved_files', undefined, { files });
    await this.operate(sender, reply, 'WorkspacePurgeRequested', { workspaceId, ...body });
    return this.reads.ofWorkspace(workspaceId, (_, workspace) => workspaceViewOf(workspace));
  }

  @Endpoint('owner', 'Makes a purged workspace’s worktree again, uncommitted work included', workspaceView)
  @Post('restore')
  @HttpCode(200)
  restore(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'WorkspaceRestoreRequested', { workspaceId });
  }

  @Endpoint('owner', 'Deletes a workspace, and erases its text for good', deletionAnswer)
  @Delete()
  async delete(
    @From() sender: Sender,
    @Reply() reply: FastifyReply,
    @Id() workspaceId: string,
    @Query({ schema: deletionQuery }) query: DeletionQuery,
  ): Promise<DeletionAnswer> {
    await this.operate(sender, reply, 'WorkspaceDeletionRequested', { workspaceId, ...query });
    const [event] = await this.reads.get(({ db }) =>
      readEvents(db, { after: 0, limit: 1, workspaceId, type: 'WorkspaceDeleted' }),
    );
    return event?.type === 'WorkspaceDeleted'
      ? { deleted: true, keptBranch: event.data.keptBranch }
      : { deleted: false, keptBranch: null };
  }
}
