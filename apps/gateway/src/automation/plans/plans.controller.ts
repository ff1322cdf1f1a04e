import { Controller, HttpCode } from '@nestjs/common';
import type { PlanAction } from '#events';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { From, Id, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class PlansController extends FeatureController {
  @Route('POST /sessions/:id/plan-action', 'act', 'Approves a stage or the rest of a plan, or cancels it')
  @HttpCode(200)
  act(action: PlanAction, @From() sender: Sender, @Id() sessionId: string) {
    return this.requests.send(sender, 'PlanActionRequested', { sessionId, ...action });
  }
}
