import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { Database, forgetMarker, markersOf, storeChildren, storeMarker, type ProcessMarker } from '#db';
import type { Survivor } from '#events';
import { Installation, messageOf, randomSecret } from '#platform';
import { Host } from '../hosts/host.js';
import { ChildRecorder } from './child-recorder.js';
import { MarkedProcesses } from './marked-processes.js';
import { ProcessScope } from './process-scope.js';
import { currentBoot, listerOfLater, listProcesses } from './process-table.js';
import { groupsOf } from './stored-children.js';

/** Every process that this worker starts is in a scope, whose marker is stored before it. */
@Injectable()
export class Processes implements OnApplicationShutdown {
  private readonly recorder = new ChildRecorder((children) => storeChildren(this.database, children));

  constructor(
    private readonly installation: Installation,
    private readonly database: Database,
    private readonly host: Host,
  ) {}

  async open(
    workspaceId: string | null,
    agent?: { sessionId: string; tokenHash: string },
  ): Promise<ProcessScope> {
    const stored = {
      marker: randomSecret(),
      host: this.host.name,
      workspaceId,
      sessionId: null,
      tokenHash: null,
      ...agent,
    };
    await this.host.despiteOutages(() => storeMarker(this.database, stored));
    return new ProcessScope(
      stored.marker,
      this.graceMs,
      await listerOfLater(),
      (child) => this.recorder.follow(stored.marker, child),
      (survivors) => this.settle(stored, survivors),
    );
  }

  /** Runs work in a scope that is closed when the work ends, or at the signal, or after so many milliseconds. */
  async within<Result>(
    workspaceId: string | null,
    until: AbortSignal | number,
    work: (scope: ProcessScope) => Promise<Result>,
  ): Promise<Result> {
    const scope = await this.open(workspaceId);
    // The clock starts only now, since opening a scope waits out an outage.
    const signal = typeof until === 'number' ? AbortSignal.timeout(until) : until;
    const close = () => void scope.close();
    signal.addEventListener('abort', close);
    try {
      signal.throwIfAborted();
      return await work(scope);
    } finally {
      signal.removeEventListener('abort', close);
      await scope.close();
    }
  }

  async sweepPredecessors(): Promise<void> {
    const markers = await markersOf(this.database, this.host.name);
    const [boot, live] = [currentBoot(), await listProcesses()];
    await Promise.all(
      markers.map(async (stored) => {
        const marked = new MarkedProcesses(stored.marker, groupsOf(stored.children, boot, live));
        await this.settle(stored, await marked.end(this.graceMs / 2, this.graceMs));
      }),
    );
  }

  onApplicationShutdown(): Promise<void> {
    return this.recorder.stop();
  }

  private get graceMs(): number {
    return this.installation.config.stopGraceSeconds * 1000;
  }

  private async settle(
    { marker, workspaceId }: Pick<ProcessMarker, 'marker' | 'workspaceId'>,
    survivors: Survivor[],
  ): Promise<void> {
    try {
      if (survivors.length > 0 && workspaceId !== null)
        await this.host.record({ type: 'ProcessesSurvived', data: { workspaceId, survivors } });
      await this.host.despiteOutages(() => forgetMarker(this.database, marker));
    } catch (error) {
      // The marker stays stored, so the next start sweeps it again.
      new Logger(Processes.name).warn(messageOf(error));
    }
  }
}
