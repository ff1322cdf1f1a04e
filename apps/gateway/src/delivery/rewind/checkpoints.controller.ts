import { Controller, HttpCode } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { listWithin } from '#db';
import { checkpointViewOf } from '#domain';
import type { PageQuery, Rewind } from '#events';
import { OperationController } from '../git/operation-controller.js';
import { From, Id, Reply, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class CheckpointsController extends OperationController {
  @Route('GET /workspaces/:id/checkpoints', 'read', 'Lists the turns that have a checkpoint')
  list(query: PageQuery, @Id() workspaceId: string) {
    return this.reads.find('workspace_not_found', (snapshot) =>
      listWithin(snapshot, 'checkpoints', workspaceId, query, checkpointViewOf),
    );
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
  undo(@From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.runOperation(sender, reply, 'RewindUndoRequested', { workspaceId });
  }
}
