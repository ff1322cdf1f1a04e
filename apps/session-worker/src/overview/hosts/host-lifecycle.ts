import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { beat, Database, HEARTBEAT_MS, listHosts, offlineAmong, stopBeating } from '#db';
import { delayOfflineTurns } from '#domain';
import { Routine } from '#platform';
import { AgentPool } from '../../core/agents/agent-pool.js';
import { DiskWatch } from '../../core/hosts/disk-watch.js';
import { Host } from '../../core/hosts/host.js';
import { FolderWatch } from '../../core/workspaces/folder-watch.js';
import { Dispatcher } from '../work/dispatcher.js';
import { Recovery } from '../work/recovery.js';
import { HostQueries } from './host-queries.js';
import { PullRequestWatch } from '../../delivery/pull-requests/watch.js';

@Injectable()
export class HostLifecycle implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly heartbeat = new Routine('Heartbeat', HEARTBEAT_MS, () => this.showPresence());

  constructor(
    private readonly host: Host,
    private readonly database: Database,
    private readonly recovery: Recovery,
    private readonly dispatcher: Dispatcher,
    private readonly agents: AgentPool,
    private readonly queries: HostQueries,
    private readonly disk: DiskWatch,
    private readonly folders: FolderWatch,
    private readonly pullRequests: PullRequestWatch,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.host.claim();
    await this.folders.surveyIfDue();
    await this.recovery.run();
    await this.showPresence();
    this.queries.serve();
    this.heartbeat.start();
    this.dispatcher.start();
    this.pullRequests.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([
      this.heartbeat.stop(),
      this.dispatcher.stop(),
      this.pullRequests.stop(),
      this.agents.closeWarm(() => true),
    ]);
    // A turn that completed at the last moment has left its agent warm.
    await this.agents.closeWarm(() => true);
    this.folders.release();
    // If Postgres is away, the last heartbeat soon goes stale by itself.
    await stopBeating(this.database, this.host.name).catch(() => undefined);
  }

  private async showPresence(): Promise<void> {
    await beat(this.database, this.host.name);
    await this.host.noteAgents();
    await this.disk.look();
    const offline = offlineAmong(await listHosts(this.database));
    if (offline.length > 0) await this.host.observe((state) => delayOfflineTurns(state, offline));
  }
}
