import { Controller, HttpCode } from '@nestjs/common';
import { listWithin } from '#db';
import { instructionViewOf } from '#domain';
import type { InstructionChange, NewInstruction, PageQuery } from '#events';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { From, Id, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class InstructionsController extends FeatureController {
  @Route('GET /workspaces/:id/auto-loop/messages', 'read', 'Lists the instructions to a loop')
  list(query: PageQuery, @Id() workspaceId: string) {
    return this.reads.find('workspace_not_found', (snapshot) =>
      listWithin(snapshot, 'instructions', workspaceId, query, instructionViewOf),
    );
  }

  @Route('POST /workspaces/:id/auto-loop/messages', 'owner', 'Sends an instruction to a running loop')
  @HttpCode(202)
  send(instruction: NewInstruction, @From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'InstructionRequested', { workspaceId, ...instruction });
  }

  @Route(
    'PATCH /workspaces/:id/auto-loop/messages/:messageId',
    'owner',
    'Cancels, acknowledges, retries or retires an instruction',
  )
  act(
    change: InstructionChange,
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Id('messageId') instructionId: string,
  ) {
    return this.requests.send(sender, 'InstructionActionRequested', {
      workspaceId,
      instructionId,
      ...change,
    });
  }
}
