import { posix } from 'node:path';
import type { CheckpointStore } from './checkpoint-store.js';

const IGNORE_FILES = ':(glob)**/.gitignore';

const parentsOf = (path: string): string[] =>
  path.includes('/') ? [posix.dirname(path), ...parentsOf(posix.dirname(path))] : [];

/** Paths that the target would add, and whose writing would destroy a file that no checkpoint holds. */
async function obstructed({ git }: CheckpointStore, added: string[]): Promise<string[]> {
  if (added.length === 0) return [];
  const unsaved = new Set(
    (await git.list('ls-files', '-z', '--others')).map((path) => path.replace(/\/$/, '')),
  );
  const holdsUnsaved = new Set([...unsaved].flatMap(parentsOf));
  return added.filter(
    (path) => holdsUnsaved.has(path) || [path, ...parentsOf(path)].some((each) => unsaved.has(each)),
  );
}

/** A checkpoint holds only the commit of a repository inside the folder, and none of its files. */
export async function nestedRepositories({ git }: CheckpointStore): Promise<string[]> {
  const entries = await git.list('ls-files', '-z', '--stage');
  return entries
    .filter((entry) => entry.startsWith('160000 '))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1));
}

/**
 * Makes the folder hold a saved tree, byte for byte. The folder must just have been saved.
 * No ignored file is touched, by today's rules or the target's. Answers with the paths left out for that.
 */
export async function putBack(store: CheckpointStore, wanted: string): Promise<string[]> {
  const { git } = store;
  const forget = (paths: string[]) => git.feed(paths, 'update-index', '--force-remove', '-z', '--stdin');
  const nested = await nestedRepositories(store);
  await forget(nested);
  const from = await git.run('write-tree');
  const kept = await obstructed(store, await store.changedFiles(from, wanted, [], 'A'));

  await git.run('read-tree', wanted);
  await forget([...kept, ...(await nestedRepositories(store))]);
  const target = await git.run('write-tree');
  await git.run('read-tree', from);

  if ((await store.changedFiles(from, target, [IGNORE_FILES])).length > 0) {
    // An older rule may ignore what is saved now. Going back to that rule must not delete those files.
    await git.run('restore', `--source=${target}`, '--staged', '--worktree', '--', IGNORE_FILES);
    const dropped = new Set(await store.changedFiles(from, target, [], 'D'));
    await forget(
      (await git.list('ls-files', '-z', '--cached', '--ignored', '--exclude-standard')).filter((path) =>
        dropped.has(path),
      ),
    );
  }
  // Without fresh file times in the index, git would write every file again.
  await git.ask('update-index', '-q', '--refresh');
  await git.run('read-tree', '--reset', '-u', target);
  return kept.filter((path) => !nested.includes(path));
}
