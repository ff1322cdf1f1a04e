import { Controller } from '@nestjs/common';
import { queries } from '#bus';
import type { ChangedFilesQuery, PatchQuery } from '#events';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { Id } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class ChangesController extends FeatureController {
  @Route('GET /workspaces/:id/changes', 'read', 'Lists the changed files, untracked ones included')
  list(query: ChangedFilesQuery, @Id() workspaceId: string) {
    return this.reads.askWorkspaceHost(queries.changedFiles, { workspaceId, ...query });
  }

  @Route('GET /workspaces/:id/changes/patch', 'read', 'Gives a page of one file’s patch')
  patch(query: PatchQuery, @Id() workspaceId: string) {
    return this.reads.askWorkspaceHost(queries.changes, { workspaceId, ...query });
  }
}
