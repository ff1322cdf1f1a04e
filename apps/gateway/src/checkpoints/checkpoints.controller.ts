import { Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { listWithin } from '#db';
import { checkpointViewOf } from '#domain';
import {
  checkpointView,
  operationView,
  pageOf,
  pageQuery,
  rewind,
  type PageQuery,
  type Rewind,
} from '#events';
import { OperatingController } from '../git/operating-controller.js';
import { Endpoint } from '../http/endpoint.js';
import { From, Id, Reply, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id')
export class CheckpointsController extends OperatingController {
  @Endpoint('read', 'Lists the turns that have a checkpoint', pageOf(checkpointView))
  @Get('checkpoints')
  list(@Id() workspaceId: string, @Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.find('workspace_not_found', (snapshot) =>
      listWithin(snapshot, 'checkpoints', workspaceId, query, checkpointViewOf),
    );
  }

  @Endpoint('owner', 'Puts the files back as they were at a turn', operationView)
  @Post('rewind')
  @HttpCode(200)
  rewind(
    @From() sender: Sender,
    @Reply() reply: FastifyReply,
    @Id() workspaceId: string,
    @Body({ schema: rewind }) body: Rewind,
  ) {
    return this.operate(sender, reply, 'RewindRequested', { workspaceId, ...body });
  }

  @Endpoint('owner', 'Puts the files back as they were before the last rewind', operationView)
  @Post('rewind/undo')
  @HttpCode(200)
  undo(@From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.operate(sender, reply, 'RewindUndoRequested', { workspaceId });
  }
}
