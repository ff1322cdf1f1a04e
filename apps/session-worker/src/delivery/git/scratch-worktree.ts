import { existsSync } from 'node:fs';
import { mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Git } from '../../core/repositories/git.js';
import { parentsOf } from '../../core/repositories/obstacles.js';
import { inRepositoryQueue } from '../../core/repositories/repository-queue.js';
import { removeWorktree } from '../../core/workspaces/worktree.js';
import type { Checkout, Delivery } from './delivery.js';

/** Not `post-merge`, which belongs to the checkout and runs once that has the merge. */
const HOOKS = ['pre-merge-commit', 'prepare-commit-msg', 'commit-msg'];

/** Runs the owner's hook from where it is, since many find their other files through `$0`. */
const FORWARDER = `#!/bin/sh
hook="$OWNERS_HOOKS/\${0##*/}"
unset OWNERS_HOOKS GIT_CONFIG_PARAMETERS
[ ! -x "$hook" ] || exec "$hook" "$@"
`;

const filesIn = (scratch: string) => join(scratch, 'merge');

/** Hooks need what is installed in the checkout, such as `node_modules`. Nothing is linked where the merge writes. */
async function linkIgnored({ git, root }: Checkout, dir: string, added: string[]): Promise<void> {
  const listed = await git.list(
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  );
  const written = new Set(added.flatMap((path) => [path, ...parentsOf(path)]));
  const ignored = new Set(listed.map((path) => path.replace(/\/$/, '')).filter((path) => !written.has(path)));
  for (const path of ignored) {
    if (parentsOf(path).some((parent) => ignored.has(parent))) continue;
    await mkdir(dirname(join(dir, path)), { recursive: true });
    await symlink(join(root, path), join(dir, path));
  }
}

/** The files of a commit, on no branch, in which a merge can fail or be interrupted without harm. */
export async function addScratchWorktree(repository: Git, scratch: string, commit: string): Promise<Git> {
  const git = repository.at(filesIn(scratch));
  await mkdir(scratch, { recursive: true });
  await inRepositoryQueue(repository, () =>
    repository.run('worktree', 'add', '--quiet', '--detach', '--no-checkout', git.dir, commit),
  );
  await git.run('reset', '--quiet', '--hard', '--no-recurse-submodules');
  return git;
}

/** One in which the owner's hooks run as they would in the checkout. */
export async function openScratchWorktree(
  { scratch, settings }: Delivery,
  checkout: Checkout,
  commit: string,
  added: string[],
) {
  const hooks = join(scratch, 'hooks');
  await mkdir(hooks, { recursive: true });
  for (const hook of HOOKS) await writeFile(join(hooks, hook), FORWARDER, { mode: 0o755 });
  const git = await addScratchWorktree(checkout.git, scratch, commit);
  await linkIgnored(checkout, git.dir, added);
  const OWNERS_HOOKS = await checkout.git.runForOwner(
    ['rev-parse', '--path-format=absolute', '--git-path', 'hooks'],
    '',
    settings,
  );
  const merge = (args: string[]) =>
    git.with({ OWNERS_HOOKS }).runForOwner(['merge', ...args], '', [`core.hooksPath=${hooks}`]);
  return { git, merge };
}

/** Safe to repeat. */
export async function removeScratch(git: Git, scratch: string): Promise<void> {
  if (!existsSync(scratch)) return;
  await inRepositoryQueue(git, () => removeWorktree(git, filesIn(scratch)));
  await rm(scratch, { recursive: true, force: true });
}
