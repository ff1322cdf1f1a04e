import { Body, Controller, Delete, Get, HttpCode, Post } from '@nestjs/common';
import { findLoop } from '#db';
import { loopStart, type LoopStart } from '#events';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id/auto-loop')
export class LoopsController extends FeatureController {
  @Get()
  get(@Id() workspaceId: string) {
    return this.reads.find('workspace_not_found', (snapshot) => findLoop(snapshot, workspaceId));
  }

  @Post()
  @HttpCode(200)
  enable(@From() sender: Sender, @Id() workspaceId: string, @Body({ schema: loopStart }) start: LoopStart) {
    return this.requests.send(sender, 'LoopRequested', { workspaceId, ...start });
  }

  @Delete()
  stop(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'LoopStopRequested', { workspaceId });
  }
}
