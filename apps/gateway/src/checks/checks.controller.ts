import { Controller, Get } from '@nestjs/common';
import { findCheckRun } from '#db';
import { checkRunView } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { Id } from '../http/parameters.js';

@Controller('workspaces/:id/check-runs')
export class ChecksController extends FeatureController {
  @Endpoint('read', 'Gives each check’s result and output', checkRunView)
  @Get(':checkRunId')
  get(@Id() workspaceId: string, @Id('checkRunId') id: string) {
    return this.reads.find('check_run_not_found', (snapshot) => findCheckRun(snapshot, workspaceId, id));
  }
}
