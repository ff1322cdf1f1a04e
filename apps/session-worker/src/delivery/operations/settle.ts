import { operationIds, type OperationRow, type WorkspaceRow } from '#domain';
import { shorten, type Outcome } from '#events';
import { messageOf } from '#platform';
import { listable } from '../../core/checkpoints/checkpoints.js';
import { uncommittedIn } from '../../core/repositories/branch.js';
import type { Git } from '../../core/repositories/git.js';
import { populatedSubmodules } from '../../core/submodules/submodules.js';
import { checkoutAround, pathOf, type Delivery } from '../git/delivery.js';
import { removeScratch } from '../git/scratch-worktree.js';
import { removeStaleLocks } from '../git/stale-locks.js';
import { undoFastForward } from '../git/undo-fast-forward.js';
import { conclude } from './conclude.js';

type Move = NonNullable<OperationRow['move']>;
type Failure = Outcome<'OperationFailed'>['data'];

/** What is interrupted in its last hook has happened all the same. */
async function successOf(git: Git, operation: OperationRow, move: Move): Promise<Outcome | undefined> {
  const { branch, from, to, takenIn } = move;
  const of = operationIds(operation);
  const tip = await git.tipOf(branch);
  if (tip === null || tip === from) return undefined;
  if (operation.action.kind === 'commit') {
    const parent = await git.ask('rev-parse', '--quiet', '--verify', `${tip}^`);
    return parent === from ? { type: 'ChangesCommitted', data: { ...of, commit: tip } } : undefined;
  }
  if (from === null || to === undefined || (await git.count(tip, to).catch(() => null)) !== 0)
    return undefined;
  return takenIn
    ? { type: 'BranchUpdated', data: { ...of, ...takenIn } }
    : { type: 'BranchMerged', data: { ...of, into: branch, commit: to, commits: await git.count(from, to) } };
}

/** After an operation that planned a move has failed or was interrupted: tidies up, and asks git what became of it. */
export async function settle(
  { scope, scratch }: Pick<Delivery, 'scope' | 'scratch'>,
  operation: OperationRow & { move: Move },
  workspace: WorkspaceRow,
  failure: Failure,
): Promise<Outcome> {
  const { action, move } = operation;
  const { branch, from, to } = move;
  const [wasCut, isCommit] = [failure.code === 'operation_cut', action.kind === 'commit'];
  const checkout = await checkoutAround(scope, action.kind === 'merge' ? workspace.path : workspace.dir);
  const { git } = checkout;
  const success = wasCut || to ? await successOf(git, operation, move) : undefined;
  const isInPlace = (await git.tipOf(branch)) === from && (await git.currentBranch()) === branch;
  if (isInPlace && (to || (wasCut && isCommit))) await removeStaleLocks(git, branch, move.plannedAt);
  if (wasCut && isCommit)
    for (const { git: inner } of await populatedSubmodules(git))
      await removeStaleLocks(inner, (await inner.currentBranch()) ?? branch, move.plannedAt);
  const obstacle =
    isInPlace && from && to
      ? await undoFastForward(checkout, { from, to }, scratch).then(() => '', messageOf)
      : '';
  await removeScratch(git, scratch);
  if (success) return conclude(scope, workspace, from, success);
  if (!wasCut && !to) return { type: 'OperationFailed', data: failure };

  const files = isCommit ? [] : (await uncommittedIn(git)).map(pathOf);
  const folder = action.kind === 'merge' ? 'Your checkout' : 'The workspace';
  const sentences = [
    wasCut ? 'It was interrupted.' : shorten(failure.detail, 3000),
    isInPlace
      ? `Nothing was ${isCommit ? 'committed to' : 'merged into'} ${branch}.`
      : `${branch} has changed since it began. Look at its log.`,
    !isCommit &&
      `${folder} has ${files.length > 0 ? 'uncommitted changes in these files' : 'no uncommitted changes'}.`,
    files.length > 0 && obstacle && `Not all that it wrote could be taken back: ${shorten(obstacle, 1000)}`,
    wasCut && isInPlace && files.length === 0 && 'Try again.',
  ];
  const detail = sentences.filter(Boolean).join(' ');
  return { type: 'OperationFailed', data: { ...failure, detail, files: listable(files) } };
}
