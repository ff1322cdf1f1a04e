import { Body, Controller, Post } from '@nestjs/common';
import { newSideChat, sessionView, type NewSideChat } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('sessions/:id/side-chats')
export class SideChatsController extends FeatureController {
  @Endpoint('act', 'Starts a read-only chat about a session', sessionView)
  @Post()
  open(@From() sender: Sender, @Id() sessionId: string, @Body({ schema: newSideChat }) chat: NewSideChat) {
    return this.requests.send(sender, 'SideChatRequested', { sessionId, ...chat });
  }
}
