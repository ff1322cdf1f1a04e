import { Body, Controller, Get, HttpCode, Post } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { queries } from '#bus';
import { pullRequestDraftOf } from '#domain';
import {
  newPullRequest,
  operationView,
  pullRequestDraft,
  pullRequestView,
  type NewPullRequest,
} from '#events';
import { OperatingController } from '../git/operating-controller.js';
import { Endpoint } from '../http/endpoint.js';
import { From, Id, Reply, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id/pull-request')
export class PullRequestsController extends OperatingController {
  @Endpoint('read', 'Drafts a title and a body from the goal, the tasks and the evidence', pullRequestDraft)
  @Get('draft')
  draft(@Id() workspaceId: string) {
    return this.reads.ofWorkspace(workspaceId, (state) => pullRequestDraftOf(state, workspaceId));
  }

  @Endpoint('owner', 'Pushes the branch, and opens a pull request with gh or glab', operationView)
  @Post()
  @HttpCode(200)
  open(
    @From() sender: Sender,
    @Reply() reply: FastifyReply,
    @Id() workspaceId: string,
    @Body({ schema: newPullRequest }) body: NewPullRequest,
  ) {
    return this.operate(sender, reply, 'PullRequestRequested', { workspaceId, ...body });
  }

  @Endpoint('read', 'Asks the forge for the pull request’s state and checks', pullRequestView)
  @Get()
  get(@Id() workspaceId: string) {
    return this.reads.aboutFiles(queries.pullRequest, { workspaceId });
  }
}
