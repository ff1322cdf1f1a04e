import { join, posix } from 'node:path';
import type { Git } from '../../core/repositories/git.js';
import { checkoutOf, obtainCommit } from '../../core/submodules/copies.js';
import { causeOf, populateSubmodules } from '../../core/submodules/populate.js';
import { isPopulated, recordedIn, submodulesOf, type Submodule } from '../../core/submodules/submodules.js';

/** A checkout whose branch has moved, and the owner's, in which commits are looked for first. */
export interface Follower {
  git: Git;
  ownerGit: Git;
}

async function removedSince(git: Git, from: string): Promise<string[]> {
  const fields = await git.list('diff-tree', '-r', '-z', '--no-renames', '--diff-filter=D', from, 'HEAD');
  return fields.filter((_, index) => fields[index - 1]?.startsWith(':160000 '));
}

/** Which submodules the owner's checkout populates is the owner's choice. */
async function populateNew({ git, ownerGit }: Follower, submodule: Submodule): Promise<string[]> {
  if (git.dir !== ownerGit.dir) await populateSubmodules(git, ownerGit, [submodule]);
  return isPopulated(submodule.git)
    ? []
    : [`The new submodule ${submodule.path} is empty. Run \`git submodule update --init\`.`];
}

async function follow(follower: Follower, submodule: Submodule, from: string): Promise<string[]> {
  const { git, path, commit } = submodule;
  const before = await recordedIn(from, submodule);
  if (before === commit) return [];
  if (!isPopulated(git)) return before === null ? populateNew(follower, submodule) : [];
  const head = await git.tipOf(null);
  if (head === commit) return [];
  try {
    if (head === null || head !== before) throw new Error('it was not at the one recorded before');
    await obtainCommit(git, await checkoutOf(follower.ownerGit), submodule, commit);
    await git.run(
      'checkout',
      '--quiet',
      '--no-overwrite-ignore',
      '--no-recurse-submodules',
      '--detach',
      commit,
    );
  } catch (error) {
    return [
      `The submodule ${path} is not at the commit that is now recorded (${causeOf(error)}). Run \`git submodule update\` before you commit.`,
    ];
  }
  return followSubmodules(follower, head, submodule);
}

/**
 * A merge changes what is recorded for a submodule and not its files, so the next commit would take that change back.
 * `from` is the commit before the merge. Answers with a sentence for each that it left.
 */
export async function followSubmodules(
  follower: Follower,
  from: string,
  parent: Submodule | null = null,
): Promise<string[]> {
  const git = parent?.git ?? follower.git;
  const warnings = (await removedSince(git, from))
    .filter((path) => isPopulated(git.at(join(git.dir, path))))
    .map(
      (path) =>
        `${posix.join(parent?.path ?? '', path)} is no longer a submodule. Its folder was left for you to remove.`,
    );
  for (const submodule of await submodulesOf(git, parent))
    warnings.push(...(await follow(follower, submodule, from)));
  return warnings;
}
