import type { OperationRow } from '#domain';
import { Refused } from '#events';
import type { Branch } from '../../core/repositories/branch.js';
import { uncommittedWorkIn } from '../submodules/commit.js';
import { commit } from './commit.js';
import { isMerging, type Delivery } from './delivery.js';
import { COMMITTING } from './merge.js';
import { removeStaleLocks } from './stale-locks.js';
import { lfsFilesIn } from '../../core/workspaces/lfs.js';
import { holdsCommit } from '../../proof/clean-copies/commit-tree.js';
import { push, remoteOf } from './remote.js';

const LEFTOVER = { message: 'Commit what was left uncommitted' };
/** Nobody watches, and a hook may well run the agent's code, outside its sandbox. */
export const NO_HOOKS = ['core.hooksPath=/dev/null'];

/** Answers with the commit, or null if nothing was left. `move` is that of an earlier try, which was interrupted. */
export async function commitLeftover(
  delivery: Delivery,
  branch: Branch,
  move: OperationRow['move'],
): Promise<string | null> {
  if (move) await removeStaleLocks(branch.git, branch.name, move.plannedAt);
  return (await uncommittedWorkIn(branch.git)).length > 0
    ? commit(delivery, branch, LEFTOVER, NO_HOOKS)
    : null;
}

/** Refuses unless the folder, and the commit at the branch's tip, are the files that were proven. */
export async function provenTip(
  { git, name }: Branch,
  tree: string | null | undefined,
  treeNow: () => Promise<string | null>,
): Promise<string> {
  if (await isMerging(git))
    throw new Refused('merge_conflict', 'A merge is under way in the workspace. Commit or abort it.');
  const tip = await git.run('rev-parse', `refs/heads/${name}`);
  if (tree && !((await treeNow()) === tree && (await holdsCommit(git, tip))))
    throw new Refused('proof_stale');
  return tip;
}

/** A sandboxed workspace's hooks could run its agent's code outside. Git LFS uploads from a hook, so that is done here. */
export async function pushUnattended(branch: Branch, only: string) {
  const { git, workspace } = branch;
  if (!workspace.recipe.sandbox) return push(branch, { only });
  if ((await lfsFilesIn(git)).length > 0)
    await git.runForOwner(['lfs', 'push', await remoteOf(branch), only], '', NO_HOOKS);
  return push(branch, { only, settings: NO_HOOKS });
}

/** All of a lane's commits have landed, so its job's branch is only ever ahead. Answers with how far. */
export async function catchUp(
  { plan, noteBase }: Delivery,
  { git, name, workspace }: Branch,
): Promise<number> {
  const [from, to] = await Promise.all([git.tipOf(name), git.tipOf(workspace.baseBranch)]);
  if (from === null || to === null) throw new Refused('base_missing');
  if (from === to) return 0;
  const [commits] = await Promise.all([git.count(from, to), noteBase([to]), plan({ branch: name, from })]);
  await git.run('merge', ...COMMITTING, '--ff-only', '--no-verify-signatures', to);
  return commits;
}
