import { Body, Controller, Get, HttpCode, Post } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { queries } from '#bus';
import { operationViewOf } from '#domain';
import {
  gitStatusView,
  localMerge,
  newCommit,
  operationView,
  type LocalMerge,
  type NewCommit,
} from '#events';
import { Endpoint } from '../http/endpoint.js';
import { From, Id, Reply, type Sender } from '../http/parameters.js';
import { OperatingController } from './operating-controller.js';

@Controller('workspaces/:id')
export class GitController extends OperatingController {
  @Endpoint('read', 'Says what there is to commit, push and merge', gitStatusView)
  @Get('git')
  status(@Id() workspaceId: string) {
    return this.reads.aboutFiles(queries.gitStatus, { workspaceId });
  }

  @Endpoint('owner', 'Commits every change', operationView)
  @Post('git/commit')
  @HttpCode(200)
  commit(
    @From() sender: Sender,
    @Reply() reply: FastifyReply,
    @Id() workspaceId: string,
    @Body({ schema: newCommit }) body: NewCommit,
  ) {
    return this.operate(sender, reply, 'CommitRequested', { workspaceId, ...body });
  }

  @Endpoint('owner', 'Pushes the branch', operationView)
  @Post('git/push')
  @HttpCode(200)
  push(@From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.operate(sender, reply, 'PushRequested', { workspaceId });
  }

  @Endpoint('owner', 'Merges the base branch into the workspace', operationView)
  @Post('git/update')
  @HttpCode(200)
  update(@From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.operate(sender, reply, 'BranchUpdateRequested', { workspaceId });
  }

  @Endpoint('owner', 'Merges the branch into your own checkout', operationView)
  @Post('git/merge')
  @HttpCode(200)
  merge(
    @From() sender: Sender,
    @Reply() reply: FastifyReply,
    @Id() workspaceId: string,
    @Body({ schema: localMerge }) body: LocalMerge,
  ) {
    return this.operate(sender, reply, 'LocalMergeRequested', { workspaceId, ...body });
  }

  @Endpoint(
    'owner',
    'Asks the agent to merge the base branch and resolve the conflicts',
    z.object({ sessionId: z.string().nullable() }),
  )
  @Post('git/hand-over')
  @HttpCode(202)
  handOver(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'ConflictHandoverRequested', { workspaceId });
  }

  @Endpoint('read', 'Gives an operation, such as one that was answered with 202', operationView)
  @Get('operations/:operationId')
  operation(@Id() workspaceId: string, @Id('operationId') id: string) {
    return this.reads.find('operation_not_found', async (snapshot) => {
      const operation = await snapshot.view((state) => state.get('operations', id));
      return operation?.workspaceId === workspaceId ? operationViewOf(operation) : undefined;
    });
  }
}
