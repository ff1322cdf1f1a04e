import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { plainPatterns, RequestDesk } from '#bus';
import type { Submission } from '#db';
import type { Receipt } from '#events';

@Controller()
export class RequestsController {
  constructor(private readonly desk: RequestDesk) {}

  @EventPattern(plainPatterns('loop'))
  decide(@Payload() submission: Submission): Promise<Receipt> {
    return this.desk.decide(submission);
  }
}
