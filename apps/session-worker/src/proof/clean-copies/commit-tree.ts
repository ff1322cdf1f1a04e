import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { CheckpointStore } from '../../core/checkpoints/checkpoint-store.js';
import { uncommittedIn } from '../../core/repositories/branch.js';
import { Git, TRUE_HISTORY } from '../../core/repositories/git.js';
import { overlookedIn } from '../../core/repositories/overlooked.js';
import { gitlinksIn } from '../../core/submodules/submodules.js';

/** Whether the folder's files are those of this commit. A filter in the repository's own settings could make git lie. */
export async function holdsCommit(own: Git, commit: string): Promise<boolean> {
  const git = own.with(TRUE_HISTORY);
  const [head, uncommitted, overlooked, filters] = await Promise.all([
    git.tipOf(null),
    uncommittedIn(git, '--ignore-submodules=none'),
    overlookedIn(git),
    git.ask('config', '--local', '--includes', '--get-regexp', '^filter\\.'),
  ]);
  const isFiltered = filters
    ?.split('\n')
    .some((line) => !/^filter\.lfs\.\w+ (true|git-lfs [\w %-]+)$/.test(line));
  return head === commit && uncommitted.length === 0 && overlooked.length === 0 && !isFiltered;
}

/** Writes a commit's files below `target`, and those of its submodules that are populated here. */
async function exportCommit(own: Git, commit: string, target: string, scratch: string): Promise<string> {
  const git = own.with({ ...TRUE_HISTORY, GIT_INDEX_FILE: join(scratch, randomUUID()) });
  const dir = join(target, await git.run('rev-parse', '--show-prefix'));
  await mkdir(dir, { recursive: true });
  await git.run('read-tree', commit);
  await git.run('checkout-index', '--all', `--prefix=${target}/`);
  // Git must not be run in any other repository that an agent has made in the folder.
  const known = (await gitlinksIn(own)).map(({ path }) => path);
  for (const { path, commit: inner } of await gitlinksIn(git)) {
    if (known.includes(path) && existsSync(join(own.dir, path, '.git')))
      await exportCommit(own.at(join(own.dir, path)), inner, join(dir, path), scratch);
  }
  return dir;
}

/** Saves a commit as a checkpoint of its checkout would be, so that the two compare byte for byte. */
export async function saveCommit(store: CheckpointStore, commit: string, scratch: string): Promise<string> {
  const { scope, workspace, objects } = store;
  const dir = await exportCommit(new Git(scope, workspace.dir), commit, join(scratch, 'files'), scratch);
  const git = new Git(scope, dir, {
    GIT_DIR: objects.folder,
    GIT_WORK_TREE: dir,
    GIT_INDEX_FILE: join(scratch, 'index'),
  });
  await git.run('add', '--all', '--force');
  const tree = await git.run('write-tree');
  await objects.save(tree);
  return tree;
}
