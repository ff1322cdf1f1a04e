import { Body, Controller, Delete, HttpCode, Patch, Post } from '@nestjs/common';
import { z } from 'zod';
import { message, newMessage, stop, type Message, type NewMessage, type Stop } from '#events';
import { refuseUnknownImages } from '../composer/known-images.js';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('sessions/:id')
export class TurnsController extends FeatureController {
  @Endpoint('act', 'Queues a message', z.object({ messageId: z.string() }))
  @Post('messages')
  @HttpCode(202)
  async send(
    @From() sender: Sender,
    @Id() sessionId: string,
    @Body({ schema: newMessage }) body: NewMessage,
  ) {
    await refuseUnknownImages(this.reads, { sessionId }, body.imageIds);
    return this.requests.send(sender, 'MessageSendRequested', { sessionId, ...body });
  }

  @Endpoint('act', 'Edits a queued message')
  @Patch('messages/:messageId')
  edit(
    @From() sender: Sender,
    @Id() sessionId: string,
    @Id('messageId') messageId: string,
    @Body({ schema: message }) body: Message,
  ) {
    return this.requests.send(sender, 'MessageEditRequested', { sessionId, messageId, ...body });
  }

  @Endpoint('act', 'Removes a queued message')
  @Delete('messages/:messageId')
  remove(@From() sender: Sender, @Id() sessionId: string, @Id('messageId') messageId: string) {
    return this.requests.send(sender, 'MessageRemovalRequested', { sessionId, messageId });
  }

  @Endpoint('act', 'Stops a session')
  @Post('stop')
  @HttpCode(202)
  stop(@From() sender: Sender, @Id() sessionId: string, @Body({ schema: stop }) body: Stop) {
    return this.requests.send(sender, 'StopRequested', { sessionId, ...body });
  }
}
