import { Refused, type GitStatusView } from '#events';
import { previewMerge } from '../git/local-merge.js';
import { forgeOf } from '../pull-requests/open.js';
import { baseRefsOf, uncommittedIn, type Branch } from '../../core/repositories/branch.js';
import { populatedSubmodules } from '../../core/submodules/submodules.js';

/** `git status` lists a moved file twice and a submodule's files not at all, so `countChanges` gives the number that the diff shows. */
export async function statusOf(branch: Branch, countChanges: () => Promise<number>): Promise<GitStatusView> {
  const { git, workspace, checkedOut } = branch;
  const [uncommitted, submodules, bases, remote] = await Promise.all([
    uncommittedIn(git),
    populatedSubmodules(git),
    baseRefsOf(git, workspace.baseBranch),
    branch.remote(),
  ]);
  const count = (...range: string[]) =>
    git.run('rev-list', '--count', ...range, '--').then(Number, () => null);
  const [base] = bases;
  const pushed = `refs/remotes/${remote}/${checkedOut}`;
  const mayHoldMove = uncommitted.length > 1 && uncommitted.some((entry) => entry.slice(0, 2).includes('D'));
  const [changed, ahead, behind, merge, unpushed, unpulled, pullRequestProblem] = await Promise.all([
    mayHoldMove || submodules.length > 0 ? countChanges() : 0,
    bases.length > 0 ? count('HEAD', '--not', ...bases) : null,
    bases.length > 0 ? count(...bases, '--not', 'HEAD') : null,
    base === undefined ? null : previewMerge(git, base),
    remote === null ? null : count('HEAD', '--not', pushed),
    remote === null ? null : count(pushed, '--not', 'HEAD'),
    forgeOf(branch).then(
      () => null,
      (error: unknown) => (error instanceof Refused ? error.message : Promise.reject(error)),
    ),
  ]);
  return {
    branch: checkedOut,
    // Staged changes that the files take back show in no diff.
    uncommitted: changed || uncommitted.length,
    ahead,
    behind,
    merge,
    remote,
    unpushed,
    unpulled,
    pullRequestProblem,
  };
}
