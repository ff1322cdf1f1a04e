import { Refused, type GitStatusView } from '#events';
import { forgeOf } from '../pull-requests/forge.js';
import { baseRefsOf, uncommittedIn, type Branch } from './branch.js';

export async function statusOf(branch: Branch): Promise<GitStatusView> {
  const { git, workspace, checkedOut } = branch;
  const [uncommitted, bases, remote] = await Promise.all([
    uncommittedIn(git),
    baseRefsOf(git, workspace.baseBranch),
    branch.remote(),
  ]);
  const count = (...range: string[]) =>
    git.run('rev-list', '--count', ...range, '--').then(Number, () => null);
  const [ahead, behind, unpushed, pullRequestProblem] = await Promise.all([
    bases.length > 0 ? count('HEAD', '--not', ...bases) : null,
    bases.length > 0 ? count(...bases, '--not', 'HEAD') : null,
    remote === null ? null : count('HEAD', '--not', `refs/remotes/${remote}/${checkedOut}`),
    forgeOf(branch).then(
      () => null,
      (error: unknown) => (error instanceof Refused ? error.message : Promise.reject(error)),
    ),
  ]);
  return {
    branch: checkedOut,
    uncommitted: uncommitted.length,
    ahead,
    behind,
    remote,
    unpushed,
    pullRequestProblem,
  };
}
