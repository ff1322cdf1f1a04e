import { Controller } from '@nestjs/common';
import { EventPattern, Payload } from '@nestjs/microservices';
import { plainPatterns } from '#bus';
import { Ledger, type Submission } from '#db';
import type { Receipt } from '#events';

@Controller()
export class RequestsController {
  constructor(private readonly ledger: Ledger) {}

  @EventPattern(plainPatterns('loop'))
  decide(@Payload() submission: Submission): Promise<Receipt> {
    return this.ledger.decide(submission);
  }
}
