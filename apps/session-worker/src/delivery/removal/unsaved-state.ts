import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import { shorten } from '#events';
import { conflictsIn, uncommittedIn } from '../../core/repositories/branch.js';
import { Git } from '../../core/repositories/git.js';

/** By the file that git keeps meanwhile. */
const UNDER_WAY = {
  MERGE_HEAD: 'A merge',
  'rebase-merge': 'A rebase',
  'rebase-apply': 'A rebase',
  CHERRY_PICK_HEAD: 'A cherry-pick',
  REVERT_HEAD: 'A revert',
  sequencer: 'A series of cherry-picks or reverts',
  BISECT_LOG: 'A bisection',
};

/** Staged, and changed or deleted since. */
const STAGED_ONLY = /^[AMT][MDT] /;

/** What git knows of a worktree beyond its files and its branch's commits, and so forgets with it. */
export async function unsavedState(git: Git, { branch, dir }: WorkspaceRow): Promise<string[]> {
  const [gitDir, checkedOut, status, conflicts, added] = await Promise.all([
    git.run('rev-parse', '--absolute-git-dir'),
    git.currentBranch(),
    uncommittedIn(git),
    conflictsIn(git),
    git.list(
      'diff',
      '-z',
      '--cached',
      '--name-only',
      '--no-renames',
      '--diff-filter=A',
      '--ignore-submodules=none',
    ),
  ]);
  const [, underWay] = Object.entries(UNDER_WAY).find(([file]) => existsSync(join(gitDir, file))) ?? [];
  const staged = status.filter((entry) => STAGED_ONLY.test(entry)).map((entry) => entry.slice(3));
  const submodules = added.filter((path) => existsSync(join(dir, path, '.git')));
  const names = (files: string[]) => shorten(files.join(', '), 1000);
  const place = checkedOut === null ? 'a detached HEAD' : `the branch ${checkedOut}`;
  return [
    underWay && `${underWay} is under way, and git would forget it.`,
    conflicts.length > 0 && `Git would forget the unresolved conflicts in ${names(conflicts)}.`,
    checkedOut !== branch && `The folder is on ${place}, and a restore would put its files on ${branch}.`,
    submodules.length > 0 &&
      `The submodule ${names(submodules)} is not committed yet, and would come back as plain files.`,
    staged.length > 0 &&
      `The staged version of ${names(staged)} is neither in a commit nor in the folder, and would be lost.`,
  ].filter((sentence) => typeof sentence === 'string');
}
