import { Refused, type BranchMove } from '#events';
import { listable } from '../../core/checkpoints/checkpoints.js';
import { conflictsIn, uncommittedIn } from '../../core/repositories/branch.js';
import type { Git } from '../../core/repositories/git.js';
import { obstructed } from '../../core/repositories/obstacles.js';
import { isMerging, pathOf, type Checkout, type Delivery } from './delivery.js';
import { mergeOptionsOf, onlyFastForwards } from './merge-options.js';
import { openScratchWorktree, removeScratch } from './scratch-worktree.js';

/** A branch that is checked out, at the commit into which the merge goes. */
export interface Target extends Checkout {
  branch: string;
  from: string;
}

export const COMMITTING = ['--quiet', '--no-edit', '--no-autostash', '--no-squash', '--commit'];

export const changedIn = (git: Git, range: string, ...filter: string[]) =>
  git.list('diff', '-z', '--name-only', '--no-renames', ...filter, range, '--');

/** Git would write the ref as it was given, and only a full name is sure to mean one thing. */
export const subjectOf = (ref: string, into: string) =>
  `Merge ${ref.startsWith('refs/remotes/') ? 'remote-tracking branch' : 'branch'} '${ref.replace(/^refs\/\w+\//, '')}' into ${into}`;

/** No checkpoint holds ignored files, and git overwrites them. */
async function refuseIfObstructed(git: Git, added: string[]): Promise<void> {
  const files = await obstructed(git, added);
  if (files.length > 0) throw new Refused('ignored_files_in_the_way', undefined, { files: listable(files) });
}

/** Gives the commit that holds all of the refs. It touches neither the branch nor its checkout. */
async function mergeAside(delivery: Delivery, target: Target, refs: string[]): Promise<string> {
  const { git, branch, from } = target;
  const options = await mergeOptionsOf(git, branch);
  const [tip, ...others] = (await git.run('merge-base', '--independent', from, ...refs)).split('\n');
  if (tip && others.length === 0 && (tip === from || options.length === 0)) return tip;
  if (others.length > 0 && onlyFastForwards(options)) throw new Refused('fast_forward_only');

  const added = (
    await Promise.all(refs.map((ref) => changedIn(git, `${from}...${ref}`, '--diff-filter=A')))
  ).flat();
  await refuseIfObstructed(git, added);
  const aside = await openScratchWorktree(delivery, target, from, added);
  try {
    for (const ref of refs) await aside.merge([...options, ...COMMITTING, '-m', subjectOf(ref, branch), ref]);
  } catch (error) {
    const files = await conflictsIn(aside.git);
    throw files.length > 0 ? new Refused('merge_conflict', undefined, { files: listable(files) }) : error;
  }
  const merged = await aside.git.run('rev-parse', 'HEAD');
  await removeScratch(git, delivery.scratch);
  return merged;
}

/** The owner may have worked on while the hooks ran. */
async function refuseIfChanged({ git, branch, from }: Target, to: string): Promise<void> {
  if ((await git.currentBranch()) !== branch || (await git.tipOf(branch)) !== from)
    throw new Refused('branch_moved');
  const changed = new Set(await changedIn(git, `${from}..${to}`));
  const edited = (await uncommittedIn(git)).map(pathOf).filter((path) => changed.has(path));
  if (edited.length > 0)
    throw new Refused(
      'checkout_dirty',
      'These files were edited while the merge was being made, so nothing was merged. Commit or stash them first.',
      { files: listable(edited) },
    );
  await refuseIfObstructed(git, await changedIn(git, `${from}..${to}`, '--diff-filter=A'));
}

/** Begins a merge into the branch that a clean checkout is on. */
export async function targetIn({ plan }: Delivery, checkout: Checkout, branch: string): Promise<Target> {
  if (await isMerging(checkout.git))
    throw new Refused('git_failed', 'Another merge is under way in this folder. Commit or abort it first.');
  const from = await checkout.git.tipOf(branch);
  if (from === null) throw new Refused('uncommitted_changes', 'The branch has no commit yet. Commit first.');
  await plan({ branch, from });
  return { ...checkout, branch, from };
}

/** Merges all of the refs or none: the merge is made elsewhere, and the checkout only fast-forwards to it. */
export async function merge(
  delivery: Delivery,
  target: Target,
  refs: string[],
  facts: Pick<BranchMove, 'takenIn'> = {},
): Promise<string> {
  const { git, branch, from } = target;
  const to = await mergeAside(delivery, target, refs);
  if (to === from) return to;
  await refuseIfChanged(target, to);
  await delivery.plan({ branch, from, to, ...facts });
  await git.runForOwner(
    ['merge', ...COMMITTING, '--ff-only', '--no-verify-signatures', to],
    '',
    delivery.settings,
  );
  return to;
}
