import { Controller, Get, Query } from '@nestjs/common';
import { listAlerts } from '#db';
import { alertView, pageOf, pageQuery, type PageQuery } from '#events';
import { Installation } from '#platform';
import { Endpoint } from '../http/endpoint.js';
import { Reads } from '../http/reads.js';

@Controller('alerts')
export class AlertsController {
  constructor(
    private readonly reads: Reads,
    private readonly installation: Installation,
  ) {}

  @Endpoint('owner', 'Lists what a webhook would be told of the log after a position', pageOf(alertView))
  @Get()
  list(@Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.get((snapshot) => listAlerts(snapshot, query, this.installation.config.autoResume));
  }
}
