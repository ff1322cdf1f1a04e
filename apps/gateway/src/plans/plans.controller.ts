import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { z } from 'zod';
import { planAction, type PlanAction } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('sessions/:id')
export class PlansController extends FeatureController {
  @Endpoint(
    'act',
    'Approves a stage or the rest of a plan, or cancels it',
    z.object({ duplicate: z.boolean() }),
  )
  @Post('plan-action')
  @HttpCode(200)
  act(@From() sender: Sender, @Id() sessionId: string, @Body({ schema: planAction }) action: PlanAction) {
    return this.requests.send(sender, 'PlanActionRequested', { sessionId, ...action });
  }
}
