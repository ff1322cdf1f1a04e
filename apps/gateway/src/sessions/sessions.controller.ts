import { Body, Controller, Get, Patch, Post, Query } from '@nestjs/common';
import { findSession, listSessions, readTranscript } from '#db';
import {
  newSession,
  newSideChat,
  type NewSideChat,
  sessionChange,
  sessionsQuery,
  transcriptQuery,
  type NewSession,
  type SessionChange,
  type SessionsQuery,
  type TranscriptQuery,
} from '#events';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller()
export class SessionsController extends FeatureController {
  @Post('workspaces/:id/sessions')
  create(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Body({ schema: newSession }) session: NewSession,
  ) {
    return this.requests.send(sender, 'SessionRequested', { workspaceId, ...session });
  }

  @Post('sessions/:id/side-chats')
  openSideChat(
    @From() sender: Sender,
    @Id() sessionId: string,
    @Body({ schema: newSideChat }) chat: NewSideChat,
  ) {
    return this.requests.send(sender, 'SideChatRequested', { sessionId, ...chat });
  }

  @Get('sessions')
  list(@Query({ schema: sessionsQuery }) query: SessionsQuery) {
    return this.reads.find('workspace_not_found', (snapshot) => listSessions(snapshot, query));
  }

  @Get('sessions/:id')
  get(@Id() id: string) {
    return this.reads.find('session_not_found', (snapshot) => findSession(snapshot, id));
  }

  /** The session is read afterwards: with a full queue it would not fit in a receipt. */
  @Patch('sessions/:id')
  async change(
    @From() sender: Sender,
    @Id() sessionId: string,
    @Body({ schema: sessionChange }) change: SessionChange,
  ) {
    await this.requests.send(sender, 'SessionChangeRequested', { sessionId, ...change });
    return this.get(sessionId);
  }

  @Get('sessions/:id/transcript')
  transcript(@Id() id: string, @Query({ schema: transcriptQuery }) query: TranscriptQuery) {
    return this.reads.find('session_not_found', (snapshot) => readTranscript(snapshot, id, query));
  }
}
