import { Controller, HttpCode } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { queries } from '#bus';
import { operationViewOf } from '#domain';
import type { ChatChoice, LocalMerge, NewCommit } from '#events';
import { From, Id, Reply, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';
import { OperationController } from './operation-controller.js';

@Controller()
export class GitController extends OperationController {
  @Route('GET /workspaces/:id/git', 'read', 'Says what there is to commit, push and merge')
  status(@Id() workspaceId: string) {
    return this.reads.askWorkspaceHost(queries.gitStatus, { workspaceId });
  }

  @Route('POST /workspaces/:id/git/commit', 'owner', 'Commits every change')
  @HttpCode(200)
  commit(body: NewCommit, @From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.runOperation(sender, reply, 'CommitRequested', { workspaceId, ...body });
  }

  @Route(
    'POST /workspaces/:id/git/accept-hooks',
    'owner',
    'Lets git run the hooks that changed in the sandbox',
  )
  @HttpCode(200)
  acceptHooks(@Id() workspaceId: string) {
    return this.reads.askWorkspaceHost(queries.acceptHooks, { workspaceId });
  }

  @Route('POST /workspaces/:id/git/push', 'owner', 'Pushes the branch')
  @HttpCode(200)
  push(@From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.runOperation(sender, reply, 'PushRequested', { workspaceId });
  }

  @Route('POST /workspaces/:id/git/pull', 'owner', 'Merges what others have pushed to the branch')
  @HttpCode(200)
  pull(@From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.runOperation(sender, reply, 'BranchUpdateRequested', { workspaceId, from: 'remote' });
  }

  @Route('POST /workspaces/:id/git/update', 'owner', 'Merges the base branch into the workspace')
  @HttpCode(200)
  update(@From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.runOperation(sender, reply, 'BranchUpdateRequested', { workspaceId });
  }

  @Route('POST /workspaces/:id/git/merge', 'owner', 'Merges the branch into your own checkout')
  @HttpCode(200)
  merge(body: LocalMerge, @From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.runOperation(sender, reply, 'LocalMergeRequested', { workspaceId, ...body });
  }

  @Route(
    'POST /workspaces/:id/git/hand-over',
    'owner',
    'Asks the agent to merge the base branch and resolve the conflicts',
  )
  @HttpCode(202)
  handOver(body: ChatChoice, @From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'ConflictHandoverRequested', { workspaceId, ...body });
  }

  @Route(
    'GET /workspaces/:id/operations/:operationId',
    'read',
    'Gives an operation, such as one that was answered with 202',
  )
  operation(@Id() workspaceId: string, @Id('operationId') id: string) {
    return this.reads.find('operation_not_found', async (snapshot) => {
      const operation = await snapshot.view((state) => state.get('operations', id));
      return operation?.workspaceId === workspaceId ? operationViewOf(operation) : undefined;
    });
  }
}
