import { existsSync } from 'node:fs';
import { cp, mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import { Git } from '../repositories/git.js';
import { inRepositoryQueue } from '../repositories/repository-queue.js';
import type { ProcessScope } from '../processes/process-scope.js';
import { isOwnBranch } from './branch-names.js';

/** `rm` follows no link, where git would follow one that has taken the folder's place. */
export async function removeWorktree(git: Git, dir: string): Promise<void> {
  await rm(dir, { recursive: true, force: true });
  // Git may never have known the folder.
  await git.run('worktree', 'remove', '--force', '--force', dir).catch(() => undefined);
}

/** Safe to repeat after a crash: no agent has worked in a worktree that was not yet recorded. Returns warnings. */
export async function createWorktree(scope: ProcessScope, workspace: WorkspaceRow): Promise<string[]> {
  const { path, dir, branch, baseCommit, saved, preparationAttempt } = workspace;
  if (branch === null || baseCommit === null) throw new Error('The branch to begin from no longer exists.');
  const git = new Git(scope, path);
  return inRepositoryQueue(git, async () => {
    if (preparationAttempt > 1) await removeWorktree(git, dir);
    const tip = await git.tipOf(branch);
    const start = isOwnBranch(tip, workspace)
      ? [dir, branch]
      : ['--no-track', '-b', branch, dir, saved?.tip ?? baseCommit];
    await git.run('worktree', 'add', '--quiet', ...start);
    return saved?.tip && tip && tip !== saved.tip
      ? [
          'The branch has moved since the purge. The files are as they were then, so its newer commits show as undone.',
        ]
      : [];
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
