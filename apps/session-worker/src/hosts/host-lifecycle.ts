import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { beat, Database, HEARTBEAT_MS, lastBeat, listHosts, offlineAmong, stopBeating } from '#db';
import { accept, activeTurns, delayOfflineTurns, isWriter, recoverHost } from '#domain';
import { Routine } from '#platform';
import { AgentPool } from '../agents/agent-pool.js';
import { Checkpoints } from '../checkpoints/checkpoints.js';
import { Dispatcher } from '../dispatcher.js';
import { Processes } from '../processes/processes.js';
import { HostQueries } from './host-queries.js';
import { Host } from './host.js';

@Injectable()
export class HostLifecycle implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly heartbeat = new Routine('Heartbeat', HEARTBEAT_MS, () => this.showPresence());

  constructor(
    private readonly host: Host,
    private readonly database: Database,
    private readonly processes: Processes,
    private readonly dispatcher: Dispatcher,
    private readonly agents: AgentPool,
    private readonly checkpoints: Checkpoints,
    private readonly queries: HostQueries,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.host.claim();
    // In this order, so that `interrupted` always means that nothing is running.
    await this.processes.sweepPredecessors();
    await this.checkpointCutTurns();
    const lastSeenAt = await lastBeat(this.database, this.host.name);
    await this.host.observe((state, { now }) => recoverHost(state, this.host.name, lastSeenAt ?? now));
    await this.showPresence();
    this.queries.serve();
    this.heartbeat.start();
    this.dispatcher.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.heartbeat.stop(), this.dispatcher.stop(), this.agents.closeWarm(() => true)]);
    // A turn that completed at the last moment has left its agent warm.
    await this.agents.closeWarm(() => true);
    // If Postgres is away, the last heartbeat soon goes stale by itself.
    await stopBeating(this.database, this.host.name).catch(() => undefined);
  }

  private async checkpointCutTurns(): Promise<void> {
    const cut = await this.host.observe((state) =>
      accept([], () =>
        state.each(
          activeTurns(state, this.host.name).filter(
            ({ prompted, sessionId }) => prompted && isWriter(state.must('sessions', sessionId)),
          ),
          ({ id, workspaceId }) => ({
            workspace: state.must('workspaces', workspaceId),
            turnId: id,
            baseTree: state.must('verifiers', workspaceId).baseline?.treeAfter,
          }),
        ),
      ),
    );
    await this.host.record(
      ...(await Promise.all(cut.map(({ workspace, ...turn }) => this.checkpoints.save(workspace, turn)))),
    );
  }

  private async showPresence(): Promise<void> {
    await beat(this.database, this.host.name);
    await this.host.noteAgents();
    const offline = offlineAmong(await listHosts(this.database));
    if (offline.length > 0) await this.host.observe((state) => accept(delayOfflineTurns(state, offline)));
  }
}
