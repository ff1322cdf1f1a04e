import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { EventHints } from '#bus';
import { Database, Ledger, listHosts, offlineAmong, Snapshot } from '#db';
import { accept, advanceLoop, blockOnFault, outlookOf, type LoopConditions } from '#domain';
import { AUTO_LOOP } from '#events';
import { Installation, messageOf, Routine } from '#platform';
import { dryRun } from '../../engine/dry-run.js';

const POLL_MS = 3000;

/** Takes each enabled loop's next step. What is due is stored, so any number of copies may run. */
@Injectable()
export class LoopDriver implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly routine = new Routine(LoopDriver.name, POLL_MS, () => this.drive());
  /** With no loop enabled, only enabling one can make a step due. */
  private isAtRest = false;
  private alarm: NodeJS.Timeout | undefined;

  constructor(
    private readonly installation: Installation,
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly hints: EventHints,
  ) {}

  onApplicationBootstrap(): void {
    this.hints.listen(
      () => this.routine.wake(),
      ({ type }) => !this.isAtRest || type === 'LoopEnabled',
    );
    this.routine.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.routine.stop();
    clearTimeout(this.alarm);
  }

  private async drive(): Promise<void> {
    this.isAtRest = false;
    const { conditions, loops } = await this.survey();
    this.isAtRest = loops.length === 0;
    await Promise.all(loops.filter(({ isDue }) => isDue).map(({ id }) => this.step(id, conditions)));
    const waitMs = Math.min(...loops.map(({ deadline }) => deadline)) - Date.now();
    clearTimeout(this.alarm);
    if (waitMs < POLL_MS) this.alarm = setTimeout(() => this.routine.wake(), waitMs + 1);
  }

  /** A dry run on a snapshot, so that loops with nothing to do never take the log's lock. */
  private survey() {
    return Snapshot.take(this.database, async (snapshot) => {
      const { retryDelaysSeconds } = this.installation.config;
      const conditions = { retryDelaysSeconds, offlineHosts: offlineAmong(await listHosts(snapshot.db)) };
      const context = dryRun();
      const loops = await snapshot.view((state) =>
        state.each(state.find('loops', { enabled: true }), (loop) => ({
          id: loop.id,
          ...outlookOf(state, loop, conditions, context),
        })),
      );
      return { conditions, loops };
    });
  }

  private async step(id: string, conditions: LoopConditions): Promise<void> {
    try {
      await this.ledger.observe(AUTO_LOOP, (state, context) =>
        accept(advanceLoop(state, state.must('loops', id), conditions, context)),
      );
    } catch (error) {
      await this.ledger.observe(AUTO_LOOP, () => blockOnFault(id, messageOf(error)));
    }
  }
}
