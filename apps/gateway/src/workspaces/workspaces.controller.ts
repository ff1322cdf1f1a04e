import { Body, Controller, Delete, Get, HttpCode, Patch, Post, Query } from '@nestjs/common';
import { findWorkspace, listWorkspaces } from '#db';
import {
  newWorkspace,
  pageQuery,
  workspaceChange,
  type NewWorkspace,
  type PageQuery,
  type WorkspaceChange,
} from '#events';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('workspaces')
export class WorkspacesController extends FeatureController {
  @Post()
  create(@From() sender: Sender, @Body({ schema: newWorkspace }) workspace: NewWorkspace) {
    return this.requests.send(sender, 'WorkspaceRequested', workspace);
  }

  @Get()
  list(@Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.get((snapshot) => listWorkspaces(snapshot, query));
  }

  @Get(':id')
  get(@Id() id: string) {
    return this.reads.find('workspace_not_found', (snapshot) => findWorkspace(snapshot, id));
  }

  @Patch(':id')
  change(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Body({ schema: workspaceChange }) change: WorkspaceChange,
  ) {
    return this.requests.send(sender, 'WorkspaceChangeRequested', { workspaceId, ...change });
  }

  @Post(':id/retry')
  @HttpCode(200)
  retry(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'WorkspaceRetryRequested', { workspaceId });
  }

  @Post(':id/archive')
  @HttpCode(200)
  archive(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'WorkspaceArchiveRequested', { workspaceId });
  }

  @Post(':id/unarchive')
  @HttpCode(200)
  unarchive(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'WorkspaceUnarchiveRequested', { workspaceId });
  }

  @Delete(':id/survivors')
  dismissSurvivors(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'SurvivorsDismissalRequested', { workspaceId });
  }
}
