import { Module } from '@nestjs/common';
import { AgentPool } from './agents/agent-pool.js';
import { AgentProber } from './agents/agent-prober.js';
import { Permissions } from './approvals/permissions.js';
import { Changes } from './changes/changes.js';
import { Checkpoints } from './checkpoints/checkpoints.js';
import { CheckRunner } from './checks/check-runner.js';
import { Attachments } from './composer/attachments.js';
import { Dispatcher } from './dispatcher.js';
import { OperationRunner } from './git/operation-runner.js';
import { HostQueries } from './hosts/host-queries.js';
import { Host } from './hosts/host.js';
import { HostLifecycle } from './hosts/host-lifecycle.js';
import { Processes } from './processes/processes.js';
import { Remover } from './removal/remover.js';
import { RequestsController } from './requests.controller.js';
import { Openings } from './turns/openings.js';
import { TurnRunner } from './turns/turn-runner.js';
import { FolderInspector } from './workspaces/folder-inspector.js';
import { Preparer } from './workspaces/preparer.js';

@Module({
  controllers: [RequestsController],
  providers: [
    Host,
    HostLifecycle,
    Dispatcher,
    Processes,
    AgentPool,
    AgentProber,
    Changes,
    Permissions,
    Openings,
    TurnRunner,
    Checkpoints,
    CheckRunner,
    Preparer,
    FolderInspector,
    OperationRunner,
    Remover,
    HostQueries,
    Attachments,
  ],
})
export class SessionWorkerModule {}
