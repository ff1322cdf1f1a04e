import { basename } from 'node:path';
import { BRANCH_STEM, collides, flatBranch, type WorkspaceRow } from '#domain';
import type { Git } from '../repositories/git.js';

async function branchesUnder(git: Git, refs: string, depth: number): Promise<string[]> {
  const patterns = [`${refs}/${BRANCH_STEM}*`, `${refs}/${BRANCH_STEM}*/**`];
  const names = await git.run(
    'for-each-ref',
    '--ignore-case',
    `--format=%(refname:lstrip=${depth})`,
    ...patterns,
  );
  return names.split('\n').filter(Boolean);
}

const localBranches = (git: Git) => branchesUnder(git, 'refs/heads', 2);

/** A remote's count too, since they would be in the way of a push. */
export async function takenBranches(git: Git): Promise<string[]> {
  return [
    ...new Set((await Promise.all([localBranches(git), branchesUnder(git, 'refs/remotes/*', 3)])).flat()),
  ];
}

/** One that an earlier attempt made, that a purge left, or that the workspace is to begin on. */
export const isOwnBranch = (
  tip: string | null,
  { baseCommit, saved, existingBranch }: WorkspaceRow,
): boolean => tip !== null && (tip === baseCommit || saved !== null || existingBranch !== null);

/**
 * Another name for the workspace's branch, if one has come into its way since it was chosen. That of its folder
 * is unique, and the same after a crash.
 */
export async function substituteBranch(git: Git, workspace: WorkspaceRow): Promise<string | undefined> {
  const { branch, dir } = workspace;
  const isBlocked =
    branch !== null &&
    workspace.existingBranch === null &&
    collides(branch, await localBranches(git)) &&
    !isOwnBranch(await git.tipOf(branch), workspace);
  return isBlocked ? flatBranch(basename(dir)) : undefined;
}
