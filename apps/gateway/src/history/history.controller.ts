import { Controller, Get, Query } from '@nestjs/common';
import { workspaceAt } from '#db';
import { historyQuery, historyView, type HistoryQuery } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { Id } from '../http/parameters.js';

@Controller('workspaces/:id/history')
export class HistoryController extends FeatureController {
  @Endpoint('read', 'Shows a workspace as it was at a position', historyView)
  @Get()
  get(@Id() id: string, @Query({ schema: historyQuery }) { at }: HistoryQuery) {
    return this.reads.find('workspace_not_found', (snapshot) => workspaceAt(snapshot, id, at));
  }
}
