import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database, Ledger, Snapshot, unsettledScheduleIds } from '#db';
import { advanceSchedules, isScheduleDue } from '#domain';
import { AUTO_LOOP } from '#events';
import { Routine } from '#platform';
import { dryRun } from '../../engine/dry-run.js';

/** Fires wake-ups and crons. What is due is stored, so any number of copies may run. */
@Injectable()
export class ScheduleDriver implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly routine = new Routine(ScheduleDriver.name, 3000, () => this.drive());

  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
  ) {}

  onApplicationBootstrap(): void {
    this.routine.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.routine.stop();
  }

  private async drive(): Promise<void> {
    const trial = dryRun();
    const ids = await unsettledScheduleIds(this.database, trial.now);
    if (ids.length === 0) return;
    const due = await Snapshot.view(this.database, (state) =>
      state.each(ids, (id) => (isScheduleDue(state, id, trial) ? id : [])).flat(),
    );
    if (due.length > 0)
      await this.ledger.observe(AUTO_LOOP, (state, context) => advanceSchedules(state, due, context));
  }
}
