import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Broker, queries, serve, type Query } from '#bus';
import type { WorkspaceRow } from '#domain';
import { Refused } from '#events';
import { AgentProber } from '../../core/agents/agent-prober.js';
import { Checkpoints, listable } from '../../core/checkpoints/checkpoints.js';
import { moveOutOfRepository, storageOf } from '../../core/checkpoints/storage.js';
import { findFiles } from '../../core/composer/find-files.js';
import { Host } from '../../core/hosts/host.js';
import { Processes } from '../../core/processes/processes.js';
import { Branch } from '../../core/repositories/branch.js';
import { Sandboxes } from '../../core/sandbox/sandboxes.js';
import { ServiceRunner } from '../../core/services/service-runner.js';
import { FolderInspector } from '../../core/workspaces/folder-inspector.js';
import { PlaceFinder } from '../../core/workspaces/place-finder.js';
import { Changes } from '../../delivery/changes/changes.js';
import { statusOf } from '../../delivery/operations/status.js';
import { readPullRequest } from '../../delivery/pull-requests/open.js';
import { Program } from '../../delivery/forges/program.js';
import { Tracker } from '../../delivery/pull-requests/tracker.js';
import { PullRequestWatch } from '../../delivery/pull-requests/watch.js';
import { Remover } from '../../delivery/removal/remover.js';
import { ProofWatch } from '../../proof/checks/proof-watch.js';
import { CheckExecutor } from '../../proof/execution/check-executor.js';

const READ_WITHIN_MS = 20_000;

/** The reads that only this host can answer. */
@Injectable()
export class HostQueries {
  constructor(
    private readonly broker: Broker,
    private readonly host: Host,
    private readonly processes: Processes,
    private readonly folders: FolderInspector,
    private readonly places: PlaceFinder,
    private readonly prober: AgentProber,
    private readonly changes: Changes,
    private readonly checkpoints: Checkpoints,
    private readonly remover: Remover,
    private readonly executor: CheckExecutor,
    private readonly proofs: ProofWatch,
    private readonly sandboxes: Sandboxes,
    private readonly services: ServiceRunner,
    private readonly tracker: Tracker,
    private readonly pullRequests: PullRequestWatch,
  ) {}

  serve(): void {
    const { broker, host, processes } = this;
    serve(broker, queries.folder(host.name), (query) => this.folders.inspect(query));
    serve(broker, queries.places(host.name), (move) => this.places.find(move));
    serve(broker, queries.probe(host.name), (agent) => this.prober.probe(agent));
    serve(broker, queries.changes(host.name), (query) => this.changes.read(query));
    serve(broker, queries.changedFiles(host.name), (query) => this.changes.list(query));
    this.aboutWorkspace(queries.files, async (workspace, { q }) => ({
      items: await this.checkpoints.read(workspace, (store) => findFiles(store, workspace.dir, q)),
    }));
    serve(broker, queries.checkOutput(host.name), ({ workspaceId }) => this.executor.outputOf(workspaceId));
    this.aboutWorkspace(queries.serviceLog, (workspace, { name, lines }) =>
      this.services.readLog(workspace, name, lines),
    );
    this.aboutWorkspace(queries.proofLook, (workspace) => this.proofs.look(workspace).then(() => null));
    this.aboutWorkspace(queries.unsavedFiles, (workspace) => this.remover.losses(workspace));
    this.aboutWorkspace(queries.checkpointStorage, (workspace) =>
      this.checkpoints.maintain(workspace, (store) => storageOf(store, workspace.id)),
    );
    this.aboutWorkspace(queries.checkpointMove, (workspace) =>
      this.checkpoints.maintain(workspace, (store) => moveOutOfRepository(store, workspace.id)),
    );
    this.aboutWorkspace(queries.gitStatus, (workspace) =>
      processes.within(workspace.id, READ_WITHIN_MS, async (scope) =>
        statusOf(
          await Branch.open(scope, workspace),
          async () =>
            (await this.changes.list({ workspaceId: workspace.id, only: 'uncommitted', after: 0 })).total,
        ),
      ),
    );
    this.aboutWorkspace(queries.acceptHooks, (workspace) =>
      processes.within(workspace.id, READ_WITHIN_MS, async (scope) => {
        const hooks = this.sandboxes.hooksOf(scope, workspace);
        const files = listable(await hooks.changed());
        if (files.length > 0) await hooks.accept();
        return { files };
      }),
    );
    this.aboutWorkspace(queries.pullRequest, ({ id, path, pullRequest }) => {
      if (!pullRequest) throw new Refused('pull_request_not_found');
      return processes.within(id, READ_WITHIN_MS, (scope) =>
        readPullRequest(
          new Program(scope, pullRequest.program, READ_WITHIN_MS / 1000 - 2),
          path,
          pullRequest,
        ),
      );
    });
    this.aboutWorkspace(queries.pullRequestLook, async ({ id }) => {
      // A slow look goes on, and its events tell the rest.
      await Promise.race([this.pullRequests.lookNow(id), sleep(READ_WITHIN_MS, undefined, { ref: false })]);
      return null;
    });
    serve(broker, queries.forge(host.name), (query) => this.tracker.forge(query));
    serve(broker, queries.issues(host.name), (query) => this.tracker.issues(query));
    serve(broker, queries.issue(host.name), (query) => this.tracker.issue(query));
    serve(broker, queries.startingPoint(host.name), (query) => this.tracker.startingPoint(query));
  }

  private aboutWorkspace<Question extends { workspaceId: string }, Answer>(
    queryTo: (host: string) => Query<Question, Answer>,
    answer: (workspace: WorkspaceRow, question: Question) => Promise<Answer>,
  ): void {
    serve(this.broker, queryTo(this.host.name), async (question) =>
      answer(await this.host.read((state) => state.must('workspaces', question.workspaceId)), question),
    );
  }
}
