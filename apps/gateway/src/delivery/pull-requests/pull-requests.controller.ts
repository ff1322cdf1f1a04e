import { Controller, HttpCode } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { queries } from '#bus';
import { followedViewOf, pullRequestDraftOf } from '#domain';
import {
  Refused,
  type FeedbackChoice,
  type ForgeMerge,
  type NewPullRequest,
  type PullRequestChange,
} from '#events';
import { OperationController } from '../git/operation-controller.js';
import { From, Id, Reply, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class PullRequestsController extends OperationController {
  @Route(
    'GET /workspaces/:id/pull-request/draft',
    'read',
    'Drafts a title and a body from the goal, the tasks and the evidence',
  )
  async draft(@Id() workspaceId: string) {
    await this.reads.refreshProof(workspaceId);
    return this.reads.ofWorkspace(workspaceId, (state) => pullRequestDraftOf(state, workspaceId));
  }

  @Route(
    'POST /workspaces/:id/pull-request',
    'owner',
    'Pushes the branch, and opens a pull request with gh or glab',
  )
  @HttpCode(200)
  open(
    body: NewPullRequest,
    @From() sender: Sender,
    @Reply() reply: FastifyReply,
    @Id() workspaceId: string,
  ) {
    return this.runOperation(sender, reply, 'PullRequestRequested', { workspaceId, ...body });
  }

  @Route('GET /workspaces/:id/pull-request', 'read', 'Asks the forge for the pull request’s state and checks')
  get(@Id() workspaceId: string) {
    return this.reads.askWorkspaceHost(queries.pullRequest, { workspaceId });
  }

  @Route(
    'GET /workspaces/:id/pull-request/status',
    'read',
    'Gives the pull request as last seen, with its open feedback',
  )
  status(@Id() workspaceId: string) {
    return this.reads.ofWorkspace(workspaceId, (state) => {
      const pullRequest = state.get('pullRequests', workspaceId);
      if (!pullRequest) throw new Refused('pull_request_not_found');
      return followedViewOf(state, pullRequest);
    });
  }

  @Route('POST /workspaces/:id/pull-request/refresh', 'owner', 'Looks at the forge now')
  @HttpCode(200)
  async refresh(@Id() workspaceId: string) {
    await this.reads.askWorkspaceHost(queries.pullRequestLook, { workspaceId });
    return this.status(workspaceId);
  }

  @Route(
    'PATCH /workspaces/:id/pull-request',
    'owner',
    'Switches acting on the pull request’s feedback on or off',
  )
  change(body: PullRequestChange, @From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'PullRequestChangeRequested', { workspaceId, ...body });
  }

  @Route(
    'POST /workspaces/:id/pull-request/fix',
    'owner',
    'Hands failed checks, comments or a conflict to the agent',
  )
  @HttpCode(200)
  fix(body: FeedbackChoice, @From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'FeedbackWorkRequested', { workspaceId, ...body });
  }

  @Route(
    'POST /workspaces/:id/pull-request/dismiss',
    'owner',
    'Sets feedback aside until there is news of it',
  )
  @HttpCode(200)
  dismiss(body: FeedbackChoice, @From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'FeedbackDismissalRequested', { workspaceId, ...body });
  }

  @Route('POST /workspaces/:id/pull-request/merge', 'owner', 'Merges the pull request on the forge')
  @HttpCode(200)
  merge(body: ForgeMerge, @From() sender: Sender, @Reply() reply: FastifyReply, @Id() workspaceId: string) {
    return this.runOperation(sender, reply, 'PullRequestMergeRequested', { workspaceId, ...body });
  }
}
