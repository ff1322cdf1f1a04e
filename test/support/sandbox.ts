import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { findProgram } from '#platform';
import { kill, processesWith } from './processes.js';
import { until } from './until.js';

export type Files = Record<string, string>;

export function writeFiles(folder: string, files: Files): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** A temporary folder, and an environment that holds nothing of whoever runs the tests. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'reprise-test-')));
  readonly env = {
    PATH: `${join(this.root, 'bin')}:/usr/bin:/bin`,
    HOME: join(this.root, 'user'),
    TMPDIR: join(this.root, 'tmp'),
    LANG: 'C.UTF-8',
    TEST_SANDBOX: randomUUID(),
  };

  constructor() {
    for (const name of ['bin', 'user', 'tmp']) mkdirSync(join(this.root, name));
    // Linked one by one, because the tester's own agents may be installed beside them.
    symlinkSync(process.execPath, join(this.root, 'bin', 'node'));
    for (const name of ['git', 'git-lfs'])
      symlinkSync(findProgram(name) ?? `/usr/bin/${name}`, join(this.root, 'bin', name));
  }

  folder(files: Files = {}): string {
    const folder = mkdtempSync(join(this.root, 'project-'));
    writeFiles(folder, files);
    return folder;
  }

  /** Every live process that was started with this environment, and their descendants. */
  processes(): number[] {
    return processesWith(`TEST_SANDBOX=${this.env.TEST_SANDBOX}`);
  }

  async killProcesses(isSpared: (pid: number) => boolean = () => false): Promise<void> {
    await until(() => {
      const alive = this.processes().filter((pid) => !isSpared(pid));
      alive.forEach(kill);
      expect(alive).toEqual([]);
    });
  }

  async remove(): Promise<void> {
    await this.killProcesses();
    rmSync(this.root, { recursive: true, force: true });
  }
}
