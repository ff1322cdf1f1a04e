import { Controller } from '@nestjs/common';
import type { NewSideChat } from '#events';
import { FeatureController } from '../handlers/feature-controller.js';
import { From, Id, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class SideChatsController extends FeatureController {
  @Route('POST /sessions/:id/side-chats', 'act', 'Starts a read-only chat about a session')
  open(chat: NewSideChat, @From() sender: Sender, @Id() sessionId: string) {
    return this.requests.send(sender, 'SideChatRequested', { sessionId, ...chat });
  }
}
