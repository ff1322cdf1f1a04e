import { Controller, Get, Query } from '@nestjs/common';
import { queries } from '#bus';
import {
  changedFilesQuery,
  changedFilesView,
  changesView,
  patchQuery,
  type ChangedFilesQuery,
  type PatchQuery,
} from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { Id } from '../http/parameters.js';

@Controller('workspaces/:id/changes')
export class ChangesController extends FeatureController {
  @Endpoint('read', 'Lists the changed files, untracked ones included', changedFilesView)
  @Get()
  list(@Id() workspaceId: string, @Query({ schema: changedFilesQuery }) query: ChangedFilesQuery) {
    return this.reads.aboutFiles(queries.changedFiles, { workspaceId, ...query });
  }

  @Endpoint('read', 'Gives a page of one file’s patch', changesView)
  @Get('patch')
  patch(@Id() workspaceId: string, @Query({ schema: patchQuery }) query: PatchQuery) {
    return this.reads.aboutFiles(queries.changes, { workspaceId, ...query });
  }
}
