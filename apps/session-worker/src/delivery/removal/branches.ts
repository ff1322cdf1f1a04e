import type { WorkspaceRow } from '#domain';
import { baseRefsOf, hasFolder } from '../../core/repositories/branch.js';
import { Git } from '../../core/repositories/git.js';
import type { ProcessScope } from '../../core/processes/process-scope.js';

/** Answers whether the branch is still there. Git itself keeps one that is checked out somewhere. */
export async function dropBranch(
  git: Git,
  { branch, baseBranch, baseCommit, existingBranch }: WorkspaceRow,
  force: boolean,
): Promise<boolean> {
  const tip = branch === null ? null : await git.tipOf(branch);
  if (branch === null || tip === null) return false;
  // The owner had it before the workspace did.
  if (existingBranch && !force) return true;
  const bases = await baseRefsOf(git, baseBranch);
  const isMerged =
    tip === baseCommit ||
    (bases.length > 0 && (await git.run('rev-list', '-1', tip, '--not', ...bases, '--')) === '');
  return (
    !(isMerged || force) ||
    git.run('branch', '--delete', '--force', '--', branch).then(
      () => false,
      () => true,
    )
  );
}

/** Gives a branch to commits that are on none: the folder's HEAD, and those that a purge held among `refs`. */
export async function rescueDetachedCommits(
  scope: ProcessScope,
  workspace: WorkspaceRow,
  refs: string[],
): Promise<boolean> {
  const git = new Git(scope, workspace.path);
  const head = hasFolder(workspace) ? await new Git(scope, workspace.dir).tipOf(null) : null;
  const held = refs.flatMap((ref) => /(?<=\/)[0-9a-f]{40,64}$/.exec(ref) ?? []);
  let rescued = false;
  for (const commit of head ? [head, ...held] : held) {
    if ((await git.run('rev-list', '-1', commit, '--not', '--branches', '--remotes', '--')) === '') continue;
    await git.run('branch', '--', `${workspace.branch}-${commit.slice(0, 7)}`, commit);
    rescued = true;
  }
  return rescued;
}
