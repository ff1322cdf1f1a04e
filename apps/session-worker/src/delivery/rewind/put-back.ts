import { obstructed, parentsOf } from '../../core/repositories/obstacles.js';
import type { CheckpointStore } from '../../core/checkpoints/checkpoint-store.js';

const IGNORE_FILES = ':(glob)**/.gitignore';

/**
 * Makes the folder hold a saved tree, byte for byte. The folder must just have been saved.
 * No ignored file is touched, by today's rules or the target's. Answers with the paths left out for that.
 */
export async function putBack(store: CheckpointStore, wanted: string): Promise<string[]> {
  const { git } = store;
  const forget = (paths: string[]) => git.feed(paths, 'update-index', '--force-remove', '-z', '--stdin');
  const nested = new Set(await store.nestedRepositories());
  const isNested = (path: string) => [path, ...parentsOf(path)].some((each) => nested.has(each));
  const forgetNested = async () => forget((await git.list('ls-files', '-z')).filter(isNested));
  await forgetNested();
  const from = await git.run('write-tree');
  const kept = await obstructed(git, await store.changedFiles(from, wanted, [], 'A'));

  await git.run('read-tree', wanted);
  await forget([...kept, ...(await store.nestedRepositories())]);
  await forgetNested();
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
  return kept.filter((path) => !isNested(path));
}
