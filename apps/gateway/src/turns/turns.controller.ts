import { Body, Controller, Delete, HttpCode, Patch, Post } from '@nestjs/common';
import { message, newMessage, stop, type Message, type NewMessage, type Stop } from '#events';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('sessions/:id')
export class TurnsController extends FeatureController {
  @Post('messages')
  @HttpCode(202)
  send(@From() sender: Sender, @Id() sessionId: string, @Body({ schema: newMessage }) body: NewMessage) {
    return this.requests.send(sender, 'MessageSendRequested', { sessionId, ...body });
  }

  @Patch('messages/:messageId')
  edit(
    @From() sender: Sender,
    @Id() sessionId: string,
    @Id('messageId') messageId: string,
    @Body({ schema: message }) body: Message,
  ) {
    return this.requests.send(sender, 'MessageEditRequested', { sessionId, messageId, ...body });
  }

  @Delete('messages/:messageId')
  remove(@From() sender: Sender, @Id() sessionId: string, @Id('messageId') messageId: string) {
    return this.requests.send(sender, 'MessageRemovalRequested', { sessionId, messageId });
  }

  @Post('stop')
  @HttpCode(202)
  stop(@From() sender: Sender, @Id() sessionId: string, @Body({ schema: stop }) body: Stop) {
    return this.requests.send(sender, 'StopRequested', { sessionId, ...body });
  }
}
