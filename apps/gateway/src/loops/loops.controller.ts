import { Body, Controller, Delete, Get, HttpCode, Post } from '@nestjs/common';
import { findLoop } from '#db';
import { loopStart, loopView, type LoopStart } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id/auto-loop')
export class LoopsController extends FeatureController {
  @Endpoint('read', 'Gives a workspace’s loop', loopView)
  @Get()
  get(@Id() workspaceId: string) {
    return this.reads.find('workspace_not_found', (snapshot) => findLoop(snapshot, workspaceId));
  }

  @Endpoint('owner', 'Starts the loop, or resumes a blocked one', loopView)
  @Post()
  @HttpCode(200)
  enable(@From() sender: Sender, @Id() workspaceId: string, @Body({ schema: loopStart }) start: LoopStart) {
    return this.requests.send(sender, 'LoopRequested', { workspaceId, ...start });
  }

  @Endpoint('owner', 'Stops the loop', loopView)
  @Delete()
  stop(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'LoopStopRequested', { workspaceId });
  }
}
