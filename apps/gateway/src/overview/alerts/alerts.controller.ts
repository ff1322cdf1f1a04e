import { Controller } from '@nestjs/common';
import { listAlerts } from '#db';
import type { PageQuery } from '#events';
import { Installation } from '#platform';
import { Route } from '../../engine/route.js';
import { Reads } from '../../core/handlers/reads.js';

@Controller()
export class AlertsController {
  constructor(
    private readonly reads: Reads,
    private readonly installation: Installation,
  ) {}

  @Route('GET /alerts', 'owner', 'Lists what a webhook would be told of the log after a position')
  list(query: PageQuery) {
    return this.reads.get((snapshot) => listAlerts(snapshot, query, this.installation.config.autoResume));
  }
}
