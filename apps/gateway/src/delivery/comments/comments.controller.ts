import { Controller, HttpCode } from '@nestjs/common';
import { listWithin } from '#db';
import { commentViewOf } from '#domain';
import type { ChatChoice, CommentChange, NewComment, PageQuery } from '#events';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { From, Id, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class CommentsController extends FeatureController {
  @Route('GET /workspaces/:id/comments', 'read', 'Lists the line comments that are not yet sent')
  list(query: PageQuery, @Id() workspaceId: string) {
    return this.reads.find('workspace_not_found', (snapshot) =>
      listWithin(snapshot, 'comments', workspaceId, query, commentViewOf),
    );
  }

  @Route('POST /workspaces/:id/comments', 'owner', 'Comments on a line of a diff')
  add(comment: NewComment, @From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'CommentRequested', { workspaceId, ...comment });
  }

  @Route('PATCH /workspaces/:id/comments/:commentId', 'owner', 'Edits a comment')
  edit(
    change: CommentChange,
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Id('commentId') commentId: string,
  ) {
    return this.requests.send(sender, 'CommentEditRequested', { workspaceId, commentId, ...change });
  }

  @Route('DELETE /workspaces/:id/comments/:commentId', 'owner', 'Removes a comment')
  remove(@From() sender: Sender, @Id() workspaceId: string, @Id('commentId') commentId: string) {
    return this.requests.send(sender, 'CommentRemovalRequested', { workspaceId, commentId });
  }

  @Route(
    'POST /workspaces/:id/comments/send',
    'owner',
    'Sends all comments to the agent, as one message or instruction',
  )
  @HttpCode(202)
  send(body: ChatChoice, @From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'CommentsSendRequested', { workspaceId, ...body });
  }
}
