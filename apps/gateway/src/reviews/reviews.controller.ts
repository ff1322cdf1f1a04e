import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { newReview, type NewReview } from '#events';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller()
export class ReviewsController extends FeatureController {
  @Post('workspaces/:id/reviews')
  open(@From() sender: Sender, @Id() workspaceId: string, @Body({ schema: newReview }) review: NewReview) {
    return this.requests.send(sender, 'ReviewRequested', { workspaceId, ...review });
  }

  @Post('sessions/:id/findings-as-tasks')
  @HttpCode(200)
  addFindings(@From() sender: Sender, @Id() sessionId: string) {
    return this.requests.send(sender, 'FindingsAsTasksRequested', { sessionId });
  }
}
