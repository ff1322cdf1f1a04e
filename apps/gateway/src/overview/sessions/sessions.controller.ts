import { Controller } from '@nestjs/common';
import { findSession, listSessions } from '#db';
import type { NewSession, SessionChange, SessionsQuery } from '#events';
import type { Caller } from '../../core/access/tokens.js';
import { refuseUnknownImages } from '../../core/composer/known-images.js';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { CurrentCaller, From, Id, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class SessionsController extends FeatureController {
  @Route('POST /workspaces/:id/sessions', 'act', 'Starts a session')
  async create(session: NewSession, @From() sender: Sender, @Id() workspaceId: string) {
    await refuseUnknownImages(this.reads, { workspaceId }, session.imageIds);
    return this.requests.send(sender, 'SessionRequested', { workspaceId, ...session });
  }

  @Route('GET /sessions', 'read', 'Lists sessions')
  list(query: SessionsQuery, @CurrentCaller() caller: Caller) {
    return this.reads.find('workspace_not_found', (snapshot) => listSessions(snapshot, query, caller));
  }

  @Route('GET /sessions/:id', 'read', 'Gives a session')
  get(@Id() id: string) {
    return this.reads.find('session_not_found', (snapshot) => findSession(snapshot, id));
  }

  /** The session is read afterwards: with a full queue it would not fit in a receipt. */
  @Route('PATCH /sessions/:id', 'act', 'Changes a session’s title, mode or settings')
  async change(change: SessionChange, @From() sender: Sender, @Id() sessionId: string) {
    await this.requests.send(sender, 'SessionChangeRequested', { sessionId, ...change });
    return this.get(sessionId);
  }
}
