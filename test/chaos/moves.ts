import { EventEmitter, once } from 'node:events';
import { watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import type { Job } from './job.js';

/** Hears from git's reflogs that a landing has just moved its target, before Reprise has recorded so. */
export class Moves {
  /** How often `next` has found one. */
  caught = 0;
  private readonly heard = new EventEmitter();
  private readonly watchers = new Map<Job, FSWatcher[]>();

  follow(job: Job, ...branches: string[]): void {
    const watchers = branches.map((branch) => {
      const watcher = watch(join(job.source, '.git/logs/refs/heads', branch), () => {
        // A later move may be the owner's.
        watcher.close();
        this.heard.emit('move', job.host);
      });
      return watcher;
    });
    this.watchers.set(job, watchers);
  }

  forget(job: Job): void {
    for (const watcher of this.watchers.get(job) ?? []) watcher.close();
    this.watchers.delete(job);
  }

  /** The host of the next move, or undefined if none comes in time. */
  next(withinMs: number): Promise<string | undefined> {
    return once(this.heard, 'move', { signal: AbortSignal.timeout(withinMs) }).then(
      ([host]) => {
        this.caught++;
        return host;
      },
      () => undefined,
    );
  }
}
