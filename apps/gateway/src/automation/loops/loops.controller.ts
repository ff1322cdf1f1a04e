import { Controller, HttpCode } from '@nestjs/common';
import { findLoop } from '#db';
import type { LoopChange, LoopStart, StartValidation } from '#events';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { From, Id, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class LoopsController extends FeatureController {
  @Route('GET /workspaces/:id/auto-loop', 'read', 'Gives a workspace’s loop')
  get(@Id() workspaceId: string) {
    return this.reads.find('workspace_not_found', (snapshot) => findLoop(snapshot, workspaceId));
  }

  @Route('POST /workspaces/:id/auto-loop', 'owner', 'Starts the loop, or resumes a blocked one')
  @HttpCode(200)
  enable(start: LoopStart, @From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'LoopRequested', { workspaceId, ...start });
  }

  @Route(
    'POST /start-validation',
    'owner',
    'Checks the values of a job or a first message, and starts nothing',
  )
  @HttpCode(200)
  validate(_validated: StartValidation) {
    return {};
  }

  @Route('PATCH /workspaces/:id/auto-loop', 'owner', 'Changes the limits of a loop that is on')
  change(change: LoopChange, @From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'LoopChangeRequested', { workspaceId, ...change });
  }

  @Route('DELETE /workspaces/:id/auto-loop', 'owner', 'Stops the loop')
  stop(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'LoopStopRequested', { workspaceId });
  }
}
