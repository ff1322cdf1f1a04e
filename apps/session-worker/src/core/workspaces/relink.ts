import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import type { ProcessScope } from '../processes/process-scope.js';
import { Git } from '../repositories/git.js';
import { checkoutOf } from '../submodules/copies.js';
import { reconnectSubmodules } from '../submodules/populate.js';
import { linkedGitDir } from './whereabouts.js';

/** Makes a repository and a worktree find each other again. It throws unless both are the workspace's own. */
export async function relink(scope: ProcessScope, workspace: WorkspaceRow): Promise<void> {
  const { id, path, dir, hasWorktree, baseCommit } = workspace;
  const git = new Git(scope, path);
  const stranger = new Error(`${path} is not the repository that this workspace was made from.`);
  if (!hasWorktree || !existsSync(dir)) {
    if (baseCommit !== null && (await git.ask('cat-file', '-e', baseCommit)) === null) throw stranger;
    return;
  }
  // Git names its record of a worktree after the folder, which ends in a part of the workspace's id.
  const name = basename(linkedGitDir(dir) ?? '');
  if (!name.includes(id.slice(0, 8))) throw new Error(`${dir} is not this workspace’s worktree.`);
  const commonDir = await git.run('rev-parse', '--path-format=absolute', '--git-common-dir');
  if (!existsSync(join(commonDir, 'worktrees', name))) throw stranger;
  // It exits with 1 if some other worktree is beyond repair.
  await git.ask('worktree', 'repair', dir);
  await reconnectSubmodules(git.at(dir), await checkoutOf(git.at(dir)));
}
