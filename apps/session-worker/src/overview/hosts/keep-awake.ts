import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { EventHints } from '#bus';
import { mustStayAwake } from '#domain';
import { Installation, Routine } from '#platform';
import { Host } from '../../core/hosts/host.js';
import { SleepInhibitor } from '../../core/hosts/sleep-inhibitor.js';

/** Sleep is minutes away, so a busy log is worth only one look in this time. */
const LOOK_AFTER_MS = 3000;

/** Keeps the machine awake while this host has work that goes on without its owner. */
@Injectable()
export class KeepAwake implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly routine = new Routine(KeepAwake.name, 60_000, () => this.look());
  private readonly inhibitor = new SleepInhibitor((message) => new Logger(KeepAwake.name).warn(message));
  private nextLook: NodeJS.Timeout | undefined;
  private wasNeeded = false;

  constructor(
    private readonly installation: Installation,
    private readonly hints: EventHints,
    private readonly host: Host,
  ) {}

  onApplicationBootstrap(): void {
    if (!this.installation.config.keepAwake) return;
    this.hints.listen(() => this.lookSoon());
    this.routine.start();
  }

  async onModuleDestroy(): Promise<void> {
    clearTimeout(this.nextLook);
    await this.routine.stop();
    await this.inhibitor.release();
  }

  private lookSoon(): void {
    this.nextLook ??= setTimeout(() => {
      this.nextLook = undefined;
      this.routine.wake();
    }, LOOK_AFTER_MS).unref();
  }

  private async look(): Promise<void> {
    const now = new Date().toISOString();
    const isNeeded = await this.host.read((state) => mustStayAwake(state, this.host.name, now));
    if (isNeeded) this.inhibitor.hold();
    // A machine that has long been idle sleeps at once, so a gap between two steps must not release it.
    else if (this.wasNeeded) this.lookSoon();
    else await this.inhibitor.release();
    this.wasNeeded = isNeeded;
  }
}
