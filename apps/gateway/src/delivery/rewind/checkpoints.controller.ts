import { Controller, HttpCode } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { queries } from '#bus';
import { listWithin } from '#db';
import { checkpointViewOf } from '#domain';
import type { PageQuery, Rewind, RewindUndo } from '#events';
import { From, Id, Reply, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';
import { OperationController } from '../git/operation-controller.js';

@Controller()
export class CheckpointsController extends OperationController {
  @Route('GET /workspaces/:id/checkpoints', 'read', 'Lists the turns that have a checkpoint')
  list(query: PageQuery, @Id() workspaceId: string) {
    return this.reads.find('workspace_not_found', (snapshot) =>
      listWithin(snapshot, 'checkpoints', workspaceId, query, checkpointViewOf),
    );
  }

  @Route(
    'GET /workspaces/:id/checkpoints/storage',
    'read',
    'Says how much room the checkpoints take, and where',
  )
  storage(@Id() workspaceId: string) {
    return this.reads.askWorkspaceHost(queries.checkpointStorage, { workspaceId });
  }

  @Route(
    'POST /workspaces/:id/checkpoints/move',
    'owner',
    'Moves release 1’s checkpoints out of the repository',
  )
  @HttpCode(200)
  move(@Id() workspaceId: string) {
    return this.reads.askWorkspaceHost(queries.checkpointMove, { workspaceId });
  }

  @Route('POST /workspaces/:id/rewind', 'owner', 'Puts the files back as they were at a turn')
  @HttpCode(200)
  rewind(body: Rewind, @From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.runOperation(sender, reply, 'RewindRequested', { workspaceId, ...body });
  }

  @Route(
    'POST /workspaces/:id/rewind/undo',
    'owner',
    'Puts the files back as they were before the last rewind',
  )
  @HttpCode(200)
  undo(body: RewindUndo, @From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.runOperation(sender, reply, 'RewindUndoRequested', { workspaceId, ...body });
  }
}
