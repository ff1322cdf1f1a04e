import { Body, Controller, Get, Patch, Post, Query } from '@nestjs/common';
import { findSession, listSessions } from '#db';
import {
  newSession,
  pageOf,
  sessionChange,
  sessionsQuery,
  sessionView,
  type NewSession,
  type SessionChange,
  type SessionsQuery,
} from '#events';
import { type Caller } from '../access/tokens.js';
import { refuseUnknownImages } from '../composer/known-images.js';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, Who, type Sender } from '../http/parameters.js';

@Controller()
export class SessionsController extends FeatureController {
  @Endpoint('act', 'Starts a session', sessionView)
  @Post('workspaces/:id/sessions')
  async create(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Body({ schema: newSession }) session: NewSession,
  ) {
    await refuseUnknownImages(this.reads, { workspaceId }, session.imageIds);
    return this.requests.send(sender, 'SessionRequested', { workspaceId, ...session });
  }

  @Endpoint('read', 'Lists sessions', pageOf(sessionView))
  @Get('sessions')
  list(@Who() caller: Caller, @Query({ schema: sessionsQuery }) query: SessionsQuery) {
    return this.reads.find('workspace_not_found', (snapshot) => listSessions(snapshot, query, caller));
  }

  @Endpoint('read', 'Gives a session', sessionView)
  @Get('sessions/:id')
  get(@Id() id: string) {
    return this.reads.find('session_not_found', (snapshot) => findSession(snapshot, id));
  }

  /** The session is read afterwards: with a full queue it would not fit in a receipt. */
  @Endpoint('act', 'Changes a session’s title, mode or settings', sessionView)
  @Patch('sessions/:id')
  async change(
    @From() sender: Sender,
    @Id() sessionId: string,
    @Body({ schema: sessionChange }) change: SessionChange,
  ) {
    await this.requests.send(sender, 'SessionChangeRequested', { sessionId, ...change });
    return this.get(sessionId);
  }
}
