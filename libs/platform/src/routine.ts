import { Logger } from '@nestjs/common';
import { messageOf } from './explained-error.js';

/**
 * Work that runs when something hints at it, and on a timer in case a hint was lost.
 * Runs never overlap, and a hint that arrives during one is followed by another.
 */
export class Routine {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;
  private wanted = false;
  private lastFailure: string | undefined;

  constructor(
    private readonly name: string,
    private readonly everyMs: number,
    private readonly work: () => Promise<void>,
  ) {}

  start(): void {
    this.timer ??= setInterval(() => this.wake(), this.everyMs);
    this.wake();
  }

  wake(): void {
    if (!this.timer) return;
    this.wanted = true;
    this.running ??= this.drain();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.timer = undefined;
    await this.running;
  }

  private async drain(): Promise<void> {
    // Lets hints from the same tick share one run.
    await Promise.resolve();
    while (this.wanted && this.timer) {
      this.wanted = false;
      try {
        await this.work();
        this.lastFailure = undefined;
      } catch (error) {
        // An outage is worth one line, not one for each try.
        if (messageOf(error) !== this.lastFailure) new Logger(this.name).warn(messageOf(error));
        this.lastFailure = messageOf(error);
      }
    }
    this.running = undefined;
  }
}
