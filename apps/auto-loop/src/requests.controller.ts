import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { plainPatterns, RequestDecider } from '#bus';
import type { Submission } from '#db';
import type { Receipt } from '#events';

@Controller()
export class RequestsController {
  constructor(private readonly decider: RequestDecider) {}

  @EventPattern(plainPatterns('loop'))
  decide(@Payload() submission: Submission): Promise<Receipt> {
    return this.decider.decide(submission);
  }
}
