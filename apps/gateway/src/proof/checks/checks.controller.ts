import { Controller } from '@nestjs/common';
import { findCheckRun } from '#db';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { Id } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class ChecksController extends FeatureController {
  @Route('GET /workspaces/:id/check-runs/:checkRunId', 'read', 'Gives each check’s result and output')
  get(@Id() workspaceId: string, @Id('checkRunId') id: string) {
    return this.reads.find('check_run_not_found', (snapshot) => findCheckRun(snapshot, workspaceId, id));
  }
}
