import { hash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import {
  homeIdFile,
  keptSecret,
  lockHolder,
  releaseLock,
  tryLock,
  workerLock,
  type LockHolder,
  type Settings,
} from '#platform';

/** Not under HOME or TMPDIR, on which two homes need not agree, and not in the owner's folders. */
const LOCKS = `/tmp/reprise-folder-locks-${process.getuid?.()}`;

const lockOf = (dir: string) => join(LOCKS, hash('sha256', dir));

function makeLocksFolder(): void {
  mkdirSync(LOCKS, { recursive: true, mode: 0o700 });
  if (lstatSync(LOCKS).uid !== process.getuid?.()) throw new Error(`${LOCKS} belongs to another user.`);
}

/** The folders that belong to this home. The log keeps one writer in each, but a copy of the log would not know. */
export class FolderLocks {
  private readonly held = new Set<string>();

  constructor(private readonly settings: Settings) {}

  /** Answers with the other Reprise that has the folder, if there is one. */
  take(workspace: WorkspaceRow): LockHolder | undefined {
    const { dir } = workspace;
    // Something may have cleaned up /tmp.
    if (this.held.has(dir) && existsSync(lockOf(dir))) return undefined;
    makeLocksFolder();
    const holder = this.workerAround(workspace) ?? tryLock(lockOf(dir), this.settings.home);
    if (holder) this.held.delete(dir);
    else this.held.add(dir);
    return holder;
  }

  releaseAllBut(dirs: ReadonlySet<string>): void {
    for (const dir of [...this.held].filter((each) => !dirs.has(each))) {
      this.held.delete(dir);
      releaseLock(lockOf(dir));
    }
  }

  /** A running home has every worktree in it, though it locks no archived one, and release 1 locks none. */
  private workerAround({ isolation, dir, host }: WorkspaceRow): LockHolder | undefined {
    const home = dirname(dirname(dir));
    const idFile = homeIdFile(home, host);
    const isOfThisLog =
      isolation === 'worktree' &&
      existsSync(idFile) &&
      keptSecret(idFile) === keptSecret(homeIdFile(this.settings.home, host));
    const worker = isOfThisLog ? lockHolder(workerLock(home, host)) : undefined;
    return worker && worker.pid !== process.pid ? { ...worker, home } : undefined;
  }
}
