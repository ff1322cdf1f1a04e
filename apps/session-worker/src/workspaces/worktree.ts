import { existsSync } from 'node:fs';
import { cp, mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import { Git } from '../git/git.js';
import { inTurn } from '../git/repository-queue.js';
import type { ProcessScope } from '../processes/process-scope.js';

/** Safe to repeat after a crash: no agent has worked in a worktree that was not yet recorded. */
export async function createWorktree(
  scope: ProcessScope,
  { path, dir, branch, baseCommit }: WorkspaceRow,
): Promise<void> {
  if (branch === null || baseCommit === null) throw new Error('The branch to begin from no longer exists.');
  const git = new Git(scope, path);
  await inTurn(git, async () => {
    if (existsSync(dir)) {
      await rm(dir, { recursive: true, force: true });
      // Git may not have got as far as knowing the folder.
      await git.run('worktree', 'remove', '--force', '--force', dir).catch(() => undefined);
    }
    const tip = await git.ask('rev-parse', '--quiet', '--verify', `refs/heads/${branch}`);
    const start = tip === baseCommit ? [dir, branch] : ['--no-track', '-b', branch, dir, baseCommit];
    await git.run('worktree', 'add', '--quiet', ...start);
  });
}

/** Returns a warning for each file that is not there to copy. */
export async function copyIgnoredFiles({ path, dir, recipe }: WorkspaceRow): Promise<string[]> {
  const missing = recipe.copyFiles.filter((file) => !existsSync(join(path, file)));
  for (const file of recipe.copyFiles.filter((each) => !missing.includes(each))) {
    await mkdir(dirname(join(dir, file)), { recursive: true });
    // A copied link would let an agent write to the original. What a retry finds there is kept.
    await cp(join(path, file), join(dir, file), { recursive: true, dereference: true, force: false });
  }
  return missing.map((file) => `${file} was not copied, because the checkout has no such file.`);
}
