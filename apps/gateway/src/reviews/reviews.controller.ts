import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { z } from 'zod';
import { newReview, sessionView, type NewReview } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller()
export class ReviewsController extends FeatureController {
  @Endpoint('owner', 'Starts a review', sessionView)
  @Post('workspaces/:id/reviews')
  open(@From() sender: Sender, @Id() workspaceId: string, @Body({ schema: newReview }) review: NewReview) {
    return this.requests.send(sender, 'ReviewRequested', { workspaceId, ...review });
  }

  @Endpoint('owner', 'Adds a review’s findings as tasks', z.object({ added: z.int() }))
  @Post('sessions/:id/findings-as-tasks')
  @HttpCode(200)
  addFindings(@From() sender: Sender, @Id() sessionId: string) {
    return this.requests.send(sender, 'FindingsAsTasksRequested', { sessionId });
  }
}
