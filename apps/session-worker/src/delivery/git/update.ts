import { Refused, type BranchMove, type OperationAction } from '#events';
import { baseRefsOf, commitsOf, uncommittedIn, type Branch } from '../../core/repositories/branch.js';
import { checkoutAround, type Delivery } from './delivery.js';
import { merge, targetIn, type Target } from './merge.js';
import { fetchOwn, fetchTracked, remoteOf } from './remote.js';

type TakenIn = NonNullable<BranchMove['takenIn']>;

async function ownTarget(delivery: Delivery, { workspace, name }: Branch): Promise<Target> {
  const checkout = await checkoutAround(delivery.scope, workspace.dir);
  if ((await uncommittedIn(checkout.git)).length > 0) throw new Refused('uncommitted_changes');
  return targetIn(delivery, checkout, name);
}

async function takeIn(
  delivery: Delivery,
  target: Target,
  refs: string[],
  facts: Omit<TakenIn, 'commits'>,
): Promise<TakenIn> {
  const commits = Number(await target.git.run('rev-list', '--count', ...refs, '--not', target.from, '--'));
  const takenIn = { commits, ...facts };
  await merge(delivery, target, refs, { takenIn });
  return takenIn;
}

export async function updateFromBase(delivery: Delivery, branch: Branch): Promise<TakenIn> {
  // The upstream comes first.
  const refs = (await baseRefsOf(branch.git, branch.workspace.baseBranch)).toReversed();
  if (refs.length === 0) throw new Refused('base_missing');
  const target = await ownTarget(delivery, branch);
  const warning = await fetchTracked(branch.git, refs);
  await delivery.noteBase(await commitsOf(branch.git, refs));
  return takeIn(delivery, target, refs, { warning });
}

type Automatic = NonNullable<Extract<OperationAction, { kind: 'update' }>['automatic']>;

/** A push after this pull would publish the owner's commits, or bring back those that a teammate has dropped. */
async function refuseSurprises(
  { git, from }: Target,
  theirs: string,
  { pushed, isAhead }: Automatic,
): Promise<void> {
  const has = async (tip: string) => pushed !== null && (await git.count(tip, pushed).catch(() => 1)) === 0;
  if ((await git.count(from, theirs)) > 0 && (await has(from)) && !(await has(theirs)))
    throw new Refused('remote_rewritten');
  if (!isAhead && (await git.count(theirs, from)) > 0) throw new Refused('unpushed_commits');
}

/** Takes in what others have pushed to the branch. */
export async function pull(delivery: Delivery, branch: Branch, automatic?: Automatic): Promise<TakenIn> {
  const remote = await remoteOf(branch);
  const target = await ownTarget(delivery, branch);
  const theirs = await fetchOwn(branch, remote);
  if (automatic) await refuseSurprises(target, theirs, automatic);
  return takeIn(delivery, target, [theirs], { warning: null, remote });
}
