import { rm, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Git } from '../../core/repositories/git.js';

/** Time enough for the lock of an editor's `git status` to go. */
const WATCH_FOR_MS = 1000;

const writtenAt = async (file: string) => (await stat(file).catch(() => undefined))?.mtimeMs;

/** Git that is killed outright leaves its locks. One that is older than the move, or that changes, is another's. */
export async function removeStaleLocks(git: Git, branch: string, since: string): Promise<void> {
  const locked = ['index', 'HEAD', 'ORIG_HEAD', `refs/heads/${branch}`];
  const paths = await git.run(
    'rev-parse',
    '--path-format=absolute',
    ...locked.flatMap((name) => ['--git-path', name]),
  );
  await Promise.all(
    paths.split('\n').map(async (path) => {
      const lock = `${path}.lock`;
      const time = await writtenAt(lock);
      if (time === undefined || time < Date.parse(since)) return;
      await sleep(WATCH_FOR_MS);
      if ((await writtenAt(lock)) === time) await rm(lock, { force: true });
    }),
  );
}
