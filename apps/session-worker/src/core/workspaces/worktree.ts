import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import { Git } from '../repositories/git.js';
import { inRepositoryQueue } from '../repositories/repository-queue.js';
import type { ProcessScope } from '../processes/process-scope.js';
import { isOwnBranch } from './branch-names.js';
import { copyInto } from './copy-into.js';
import { track } from '../repositories/branch.js';

/** `rm` follows no link, where git would follow one that has taken the folder's place. */
export async function removeWorktree(git: Git, dir: string): Promise<void> {
  await rm(dir, { recursive: true, force: true });
  // Git may never have known the folder.
  await git.run('worktree', 'remove', '--force', '--force', dir).catch(() => undefined);
}

/** Safe to repeat after a crash: no agent has worked in a worktree that was not yet recorded. Returns warnings. */
export async function createWorktree(scope: ProcessScope, workspace: WorkspaceRow): Promise<string[]> {
  const { path, dir, branch, baseCommit, saved, existingBranch, preparationAttempt } = workspace;
  if (branch === null || baseCommit === null) throw new Error('The branch to begin from no longer exists.');
  const git = new Git(scope, path);
  return inRepositoryQueue(git, async () => {
    if (preparationAttempt > 1) await removeWorktree(git, dir);
    const tip = await git.tipOf(branch);
    const start = isOwnBranch(tip, workspace)
      ? [dir, branch]
      : ['--no-track', '-b', branch, dir, saved?.tip ?? existingBranch?.tip ?? baseCommit];
    await git.run('worktree', 'add', '--quiet', ...start);
    if (tip === null && existingBranch?.remote) await track(git, branch, existingBranch.remote);
    return saved?.tip && tip && tip !== saved.tip
      ? [
          'The branch has moved since the purge. The files are as they were then, so its newer commits show as undone.',
        ]
      : [];
  });
}

/** Returns a warning for each file that could not be copied. */
export async function copyIgnoredFiles(workspace: WorkspaceRow): Promise<string[]> {
  const warnings: string[] = [];
  for (const file of workspace.recipe.copyFiles) {
    if (!existsSync(join(workspace.path, file)))
      warnings.push(`${file} was not copied, because the checkout has no such file.`);
    else if (!(await copyInto(workspace, file)))
      warnings.push(`${file} was not copied whole. For a sandbox, no link is followed out of the checkout.`);
  }
  return warnings;
}
