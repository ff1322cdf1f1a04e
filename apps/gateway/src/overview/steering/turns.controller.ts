import { Controller, HttpCode } from '@nestjs/common';
import type { MessageChange, NewMessage, Stop } from '#events';
import { refuseUnknownImages } from '../../core/composer/known-images.js';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { From, Id, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class TurnsController extends FeatureController {
  @Route('POST /sessions/:id/messages', 'act', 'Queues a message')
  @HttpCode(202)
  async send(body: NewMessage, @From() sender: Sender, @Id() sessionId: string) {
    await refuseUnknownImages(this.reads, { sessionId }, body.imageIds);
    return this.requests.send(sender, 'MessageSendRequested', { sessionId, ...body });
  }

  @Route('PATCH /sessions/:id/messages/:messageId', 'act', 'Edits a queued message, or holds it for an edit')
  edit(
    body: MessageChange,
    @From() sender: Sender,
    @Id() sessionId: string,
    @Id('messageId') messageId: string,
  ) {
    return this.requests.send(sender, 'MessageEditRequested', { sessionId, messageId, ...body });
  }

  @Route('DELETE /sessions/:id/messages/:messageId', 'act', 'Removes a queued message')
  remove(@From() sender: Sender, @Id() sessionId: string, @Id('messageId') messageId: string) {
    return this.requests.send(sender, 'MessageRemovalRequested', { sessionId, messageId });
  }

  @Route('POST /sessions/:id/stop', 'act', 'Stops a session')
  @HttpCode(202)
  stop(body: Stop, @From() sender: Sender, @Id() sessionId: string) {
    return this.requests.send(sender, 'StopRequested', { sessionId, ...body });
  }
}
