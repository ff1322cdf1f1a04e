import { Body, Controller, Delete, Get, HttpCode, Patch, Post, Query } from '@nestjs/common';
import { findWorkspace, listWorkspaces } from '#db';
import {
  newWorkspace,
  pageOf,
  pageQuery,
  workspaceChange,
  workspaceView,
  type NewWorkspace,
  type PageQuery,
  type WorkspaceChange,
} from '#events';
import { type Caller } from '../access/tokens.js';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, Who, type Sender } from '../http/parameters.js';

@Controller('workspaces')
export class WorkspacesController extends FeatureController {
  @Endpoint('owner', 'Makes a workspace', workspaceView)
  @Post()
  create(@From() sender: Sender, @Body({ schema: newWorkspace }) workspace: NewWorkspace) {
    return this.requests.send(sender, 'WorkspaceRequested', workspace);
  }

  @Endpoint('read', 'Lists workspaces', pageOf(workspaceView))
  @Get()
  list(@Who() caller: Caller, @Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.get((snapshot) => listWorkspaces(snapshot, query, caller));
  }

  @Endpoint('read', 'Gives a workspace', workspaceView)
  @Get(':id')
  get(@Id() id: string) {
    return this.reads.find('workspace_not_found', (snapshot) => findWorkspace(snapshot, id));
  }

  @Endpoint('owner', 'Changes a workspace’s name, settings or commands', workspaceView)
  @Patch(':id')
  change(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Body({ schema: workspaceChange }) change: WorkspaceChange,
  ) {
    return this.requests.send(sender, 'WorkspaceChangeRequested', { workspaceId, ...change });
  }

  @Endpoint('owner', 'Runs a failed setup again', workspaceView)
  @Post(':id/retry')
  @HttpCode(200)
  retry(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'WorkspaceRetryRequested', { workspaceId });
  }

  @Endpoint('owner', 'Stops everything in a workspace, and keeps its files', workspaceView)
  @Post(':id/archive')
  @HttpCode(200)
  archive(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'WorkspaceArchiveRequested', { workspaceId });
  }

  @Endpoint('owner', 'Brings back an archived workspace', workspaceView)
  @Post(':id/unarchive')
  @HttpCode(200)
  unarchive(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'WorkspaceUnarchiveRequested', { workspaceId });
  }

  @Endpoint('owner', 'Dismisses processes that could not be ended', workspaceView)
  @Delete(':id/survivors')
  dismissSurvivors(@From() sender: Sender, @Id() workspaceId: string) {
    return this.requests.send(sender, 'SurvivorsDismissalRequested', { workspaceId });
  }
}
