import { Injectable, Logger } from '@nestjs/common';
import { Database, forgetMarker, markersOf, storeMarker, type ProcessMarker } from '#db';
import type { Survivor } from '#events';
import { Installation, messageOf, randomSecret } from '#platform';
import { Host } from '../hosts/host.js';
import { ProcessScope } from './process-scope.js';

/** Every process that this worker starts is in a scope, whose marker is stored before it. */
@Injectable()
export class Processes {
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
    return this.scopeOf(stored);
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
    await Promise.all(markers.map((stored) => this.scopeOf(stored).close()));
  }

  private scopeOf(stored: ProcessMarker): ProcessScope {
    const graceMs = this.installation.config.stopGraceSeconds * 1000;
    return new ProcessScope(stored.marker, graceMs, (survivors) =>
      // The marker stays stored, so the next start sweeps it again.
      this.settle(stored, survivors).catch((error: unknown) =>
        new Logger(Processes.name).warn(messageOf(error)),
      ),
    );
  }

  private async settle({ marker, workspaceId }: ProcessMarker, survivors: Survivor[]): Promise<void> {
    if (survivors.length > 0 && workspaceId !== null)
      await this.host.record({ type: 'ProcessesSurvived', data: { workspaceId, survivors } });
    await this.host.despiteOutages(() => forgetMarker(this.database, marker));
  }
}
