import { Body, Controller, Delete, Get, HttpCode, Patch, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { listWithin } from '#db';
import { commentViewOf } from '#domain';
import {
  commentChange,
  commentView,
  newComment,
  pageOf,
  pageQuery,
  type CommentChange,
  type NewComment,
  type PageQuery,
} from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id/comments')
export class CommentsController extends FeatureController {
  @Endpoint('read', 'Lists the line comments that are not yet sent', pageOf(commentView))
  @Get()
  list(@Id() workspaceId: string, @Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.find('workspace_not_found', (snapshot) =>
      listWithin(snapshot, 'comments', workspaceId, query, commentViewOf),
    );
  }

  @Endpoint('owner', 'Comments on a line of a diff', commentView)
  @Post()
  add(@From() sender: Sender, @Id() workspaceId: string, @Body({ schema: newComment }) comment: NewComment) {
    return this.requests.send(sender, 'CommentRequested', { workspaceId, ...comment });
  }

  @Endpoint('owner', 'Edits a comment', commentView)
  @Patch(':commentId')
  edit(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Id('commentId') commentId: string,
    @Body({ schema: commentChange }) change: CommentChange,
  ) {
    return this.requests.send(sender, 'CommentEditRequested', { workspaceId, commentId, ...change });
  }

  @Endpoint('owner', 'Removes a comment')
  @Delete(':commentId')
  remove(@From() sender: Sender, @Id() workspaceId: string, @Id('commentId') commentId: string) {
    return this.requests.send(sender, 'CommentRemovalRequested', { workspaceId, commentId });
  }

  @Endpoint(
    'owner',
    'Sends all comments to the agent, as one message or instruction',
    z.object({ sessionId: z.string().nullable() }),
  )
  @Post('send')
  @HttpCode(202)
  send(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'CommentsSendRequested', { workspaceId });
  }
}
