import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import type { CheckpointStore } from '../../core/checkpoints/checkpoint-store.js';

async function isCopiedAgain({ dir, path, recipe }: WorkspaceRow, file: string): Promise<boolean> {
  if (!recipe.copyFiles.includes(file)) return false;
  const [copy, original] = await Promise.all(
    [dir, path].map((folder) => readFile(join(folder, file)).catch(() => undefined)),
  );
  return copy !== undefined && original !== undefined && copy.equals(original);
}

/** What a purge would lose: ignored files, and repositories inside the worktree. The folder must just have been saved. */
export async function unsavedFiles(store: CheckpointStore, workspace: WorkspaceRow): Promise<string[]> {
  const others = await store.git.list('ls-files', '-z', '--others', '--directory', '--no-empty-directory');
  const lost: string[] = [];
  for (const file of others) if (!(await isCopiedAgain(workspace, file))) lost.push(file);
  for (const folder of await store.nestedRepositories())
    if ((await readdir(join(workspace.dir, folder)).catch(() => [])).length > 0) lost.push(`${folder}/`);
  return lost;
}
