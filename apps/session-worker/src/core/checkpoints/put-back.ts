import { obstructed, parentsOf } from '../repositories/obstacles.js';
import { CheckpointStore, type FolderState } from './checkpoint-store.js';

const IGNORE_FILES = ':(glob)**/.gitignore';

const NOT_REMOVED = /^warning: unable to unlink '(.*)': /gm;

const isWithin = (folders: string[]) => {
  const set = new Set(folders.map((folder) => folder.replace(/\/$/, '')));
  return (path: string) => [path, ...parentsOf(path)].some((each) => set.has(each));
};

/**
 * Makes the folder hold a saved tree, byte for byte. `now` must just have been saved. No file is touched that was
 * not saved, or is ignored by today's rules or the target's. Answers with the raw paths that it did not put back.
 */
export async function putBack(store: CheckpointStore, now: FolderState, wanted: string): Promise<string[]> {
  const git = store.git.raw;
  const nestedNow = await store.nestedRepositories(now);
  await git.run('read-tree', wanted);
  // A submodule that was not populated then has no files in that tree, and nobody deleted them.
  const foldersThen = new Set((await git.list('ls-files', '-z')).flatMap(parentsOf));
  const emptyThen = now.submodules.filter((path) => !foldersThen.has(path));
  const isNested = isWithin([...nestedNow, ...(await store.nestedRepositories(now)), ...emptyThen]);
  const unsaved = now.unsaved?.paths ?? [];
  const isUnsaved = isWithin(unsaved);
  const without = async (tree: string, isLeftOut: (path: string) => boolean) => {
    await git.run('read-tree', tree);
    await store.forget(
      (await git.list('ls-files', '-z')).filter(
        (path) => isNested(path) || isUnsaved(path) || isLeftOut(path),
      ),
    );
    return git.run('write-tree');
  };
  const from = await without(now.tree, () => false);
  const kept = new Set(await obstructed(git, await store.changedRawPaths(from, wanted, [], 'A')));
  const target = await without(wanted, (path) => kept.has(path));
  await git.run('read-tree', from);

  if ((await store.changedRawPaths(from, target, [IGNORE_FILES])).length > 0) {
    // An older rule may ignore what is saved now. Going back to that rule must not delete those files.
    await git.run('restore', `--source=${target}`, '--staged', '--worktree', '--', IGNORE_FILES);
    const dropped = new Set(await store.changedRawPaths(from, target, [], 'D'));
    const ignored = await git.list('ls-files', '-z', '--cached', '--ignored', '--exclude-standard');
    await store.forget(ignored.filter((path) => dropped.has(path)));
  }
  // Without fresh file times in the index, git would write every file again.
  await git.ask('update-index', '-q', '--refresh');
  // Git only warns of a file that it may not remove.
  const { warnings } = await git.listWithWarnings('read-tree', '--reset', '-u', target);
  const stuck = [...warnings.matchAll(NOT_REMOVED)].map(([, path = '']) => path);
  return [...[...kept].filter((path) => !isNested(path) && !isUnsaved(path)), ...stuck, ...unsaved];
}
