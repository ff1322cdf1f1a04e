import { Body, Controller, Get, HttpCode, Patch, Post, Query } from '@nestjs/common';
import { listWithin } from '#db';
import { instructionViewOf } from '#domain';
import {
  instructionChange,
  newInstruction,
  pageQuery,
  type InstructionChange,
  type NewInstruction,
  type PageQuery,
} from '#events';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id/auto-loop/messages')
export class InstructionsController extends FeatureController {
  @Get()
  list(@Id() workspaceId: string, @Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.find('workspace_not_found', (snapshot) =>
      listWithin(snapshot, 'instructions', workspaceId, query, instructionViewOf),
    );
  }

  @Post()
  @HttpCode(202)
  send(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Body({ schema: newInstruction }) instruction: NewInstruction,
  ) {
    return this.requests.send(sender, 'InstructionRequested', { workspaceId, ...instruction });
  }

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
