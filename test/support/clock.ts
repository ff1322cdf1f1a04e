import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestInstallation } from './installation.js';

/** The time as one Reprise sees it. Pass `options` to it, and then move the time on. */
export class Clock {
  private shiftMs = 0;
  private file = '';

  readonly options = {
    env: {
      NODE_OPTIONS: `--import ${new URL('clock-preload.js', import.meta.url).href}`,
      CLOCK_SHIFT_FILE: '',
    },
    beforeStart: ({ sandbox }: TestInstallation) => {
      this.options.env.CLOCK_SHIFT_FILE = this.file = join(sandbox.root, 'clock-shift');
      this.advance(0);
    },
  };

  get now(): number {
    return Date.now() + this.shiftMs;
  }

  advance(ms: number): void {
    writeFileSync(`${this.file}.new`, String((this.shiftMs += ms)));
    renameSync(`${this.file}.new`, this.file);
  }
}
