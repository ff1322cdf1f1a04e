import { Body, Controller, Get, HttpCode, Patch, Post, Query } from '@nestjs/common';
import { listWithin } from '#db';
import { instructionViewOf } from '#domain';
import {
  instructionChange,
  instructionView,
  newInstruction,
  pageOf,
  pageQuery,
  type InstructionChange,
  type NewInstruction,
  type PageQuery,
} from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id/auto-loop/messages')
export class InstructionsController extends FeatureController {
  @Endpoint('read', 'Lists the instructions to a loop', pageOf(instructionView))
  @Get()
  list(@Id() workspaceId: string, @Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.find('workspace_not_found', (snapshot) =>
      listWithin(snapshot, 'instructions', workspaceId, query, instructionViewOf),
    );
  }

  @Endpoint('owner', 'Sends an instruction to a running loop', instructionView)
  @Post()
  @HttpCode(202)
  send(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Body({ schema: newInstruction }) instruction: NewInstruction,
  ) {
    return this.requests.send(sender, 'InstructionRequested', { workspaceId, ...instruction });
  }

  @Endpoint('owner', 'Cancels, acknowledges, retries or retires an instruction', instructionView)
  @Patch(':messageId')
  act(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Id('messageId') instructionId: string,
    @Body({ schema: instructionChange }) change: InstructionChange,
  ) {
    return this.requests.send(sender, 'InstructionActionRequested', {
      workspaceId,
      instructionId,
      ...change,
    });
  }
}
