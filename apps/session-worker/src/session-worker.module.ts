import { Module } from '@nestjs/common';
import { AgentPool } from './core/agents/agent-pool.js';
import { AgentProber } from './core/agents/agent-prober.js';
import { Permissions } from './core/approvals/permissions.js';
import { Checkpoints } from './core/checkpoints/checkpoints.js';
import { Retention } from './core/checkpoints/retention.js';
import { Attachments } from './core/composer/attachments.js';
import { DiskWatch } from './core/hosts/disk-watch.js';
import { Host } from './core/hosts/host.js';
import { Ports } from './core/ports/ports.js';
import { Processes } from './core/processes/processes.js';
import { PrivateBranches } from './core/sandbox/private-branches.js';
import { Sandboxes } from './core/sandbox/sandboxes.js';
import { ServiceRunner } from './core/services/service-runner.js';
import { ColdStarts, ReviewMaterial } from './core/turns/cold-starts.js';
import { Exchange } from './core/turns/exchange.js';
import { IdleAgents } from './core/turns/idle-agents.js';
import { TurnRunner } from './core/turns/turn-runner.js';
import { RepositoryFiles } from './core/workspaces/repository-files.js';
import { FolderInspector } from './core/workspaces/folder-inspector.js';
import { FolderWatch } from './core/workspaces/folder-watch.js';
import { PlaceFinder } from './core/workspaces/place-finder.js';
import { Preparer } from './core/workspaces/preparer.js';
import { Restorer } from './core/workspaces/restorer.js';
import { ChangesForReview } from './delivery/changes/changes-for-review.js';
import { Changes } from './delivery/changes/changes.js';
import { OperationRunner } from './delivery/operations/operation-runner.js';
import { Teardown } from './core/workspaces/teardown.js';
import { Remover } from './delivery/removal/remover.js';
import { Rewinder } from './delivery/rewind/rewinder.js';
import { HostLifecycle } from './overview/hosts/host-lifecycle.js';
import { HostQueries } from './overview/hosts/host-queries.js';
import { KeepAwake } from './overview/hosts/keep-awake.js';
import { Dispatcher } from './overview/work/dispatcher.js';
import { Recovery } from './overview/work/recovery.js';
import { Runners } from './overview/work/runners.js';
import { CheckRunner } from './proof/checks/check-runner.js';
import { FileInspector } from './proof/checks/file-inspector.js';
import { ProofWatch } from './proof/checks/proof-watch.js';
import { CleanChecks } from './proof/clean-copies/clean-checks.js';
import { CheckExecutor } from './proof/execution/check-executor.js';
import { RequestsController } from './requests.controller.js';
import { LandingRunner } from './delivery/landing/landing-runner.js';
import { Sightings } from './delivery/landing/sightings.js';
import { Copies } from './proof/clean-copies/copies.js';
import { Tracker } from './delivery/pull-requests/tracker.js';
import { PullRequestWatch } from './delivery/pull-requests/watch.js';

@Module({
  controllers: [RequestsController],
  providers: [
    Host,
    DiskWatch,
    HostLifecycle,
    KeepAwake,
    Dispatcher,
    Recovery,
    Runners,
    Processes,
    Sandboxes,
    Ports,
    ServiceRunner,
    PrivateBranches,
    AgentPool,
    AgentProber,
    Changes,
    Permissions,
    ColdStarts,
    { provide: ReviewMaterial, useClass: ChangesForReview },
    TurnRunner,
    Exchange,
    IdleAgents,
    Checkpoints,
    Retention,
    Rewinder,
    CheckRunner,
    CheckExecutor,
    CleanChecks,
    FileInspector,
    ProofWatch,
    Preparer,
    Restorer,
    FolderInspector,
    RepositoryFiles,
    FolderWatch,
    PlaceFinder,
    OperationRunner,
    Remover,
    Teardown,
    Copies,
    Sightings,
    LandingRunner,
    Tracker,
    PullRequestWatch,
    HostQueries,
    Attachments,
  ],
})
export class SessionWorkerModule {}
