import { Refused, type GitStatusView } from '#events';
import { baseRefsOf, uncommittedIn, type Branch } from '../../core/repositories/branch.js';
import type { Git } from '../../core/repositories/git.js';
import { isBare } from '../../core/repositories/layout.js';
import { uncommittedWorkIn } from '../submodules/commit.js';
import { keepSubmoduleCommits } from '../submodules/keep.js';
import { checkoutAround, type Delivery } from './delivery.js';
import { mergeOptionsOf, neverFastForwards } from './merge-options.js';
import { merge, targetIn } from './merge.js';

/** What the base would gain from HEAD, which includes all that HEAD took in from the base's upstream. */
export async function previewMerge(git: Git, base: string): Promise<GitStatusView['merge']> {
  const counts = await git
    .run('rev-list', '--count', '--left-right', `${base}...HEAD`, '--')
    .catch(() => null);
  if (counts === null) return null;
  const [behind = 0, ahead = 0] = counts.split('\t').map(Number);
  const mergeCommit =
    ahead > 0 &&
    (behind > 0 || neverFastForwards(await mergeOptionsOf(git, base.replace('refs/heads/', ''))));
  return { commits: ahead + Number(mergeCommit), mergeCommit };
}

/** The one operation of a worktree that changes the owner's own checkout. */
export async function mergeLocally(delivery: Delivery, { git, workspace, name }: Branch) {
  const [base] = await baseRefsOf(git, workspace.baseBranch);
  if (base === undefined) throw new Refused('base_missing');
  if ((await uncommittedWorkIn(git)).length > 0) throw new Refused('uncommitted_changes');
  if (await isBare(git.at(workspace.path)))
    throw new Refused(
      'base_not_checked_out',
      'The repository is bare, so it has no checkout. Push the branch, or merge by hand.',
    );
  const checkout = await checkoutAround(delivery.scope, workspace.path);
  const into = await checkout.git.currentBranch();
  if (into === null || base !== `refs/heads/${into}`)
    throw new Refused(
      'base_not_checked_out',
      `Your checkout is not on ${workspace.baseBranch}. Switch to it first.`,
    );
  if ((await uncommittedIn(checkout.git)).length > 0) throw new Refused('checkout_dirty');
  const own = `refs/heads/${name}`;
  if ((await git.count(base, own)) === 0) throw new Refused('nothing_to_merge');
  const target = await targetIn(delivery, checkout, into);
  await keepSubmoduleCommits(checkout.git, workspace);
  const commit = await merge(delivery, target, [own]);
  return { into, commit, commits: await git.count(target.from, commit) };
}
