import { Controller } from '@nestjs/common';
import { workspaceAt } from '#db';
import type { HistoryQuery } from '#events';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { Id } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class HistoryController extends FeatureController {
  @Route('GET /workspaces/:id/history', 'read', 'Shows a workspace as it was at a position')
  get({ at }: HistoryQuery, @Id() id: string) {
    return this.reads.find('workspace_not_found', (snapshot) => workspaceAt(snapshot, id, at));
  }
}
