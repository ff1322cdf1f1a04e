import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import type { CheckpointStore } from '../../core/checkpoints/checkpoint-store.js';
import { readablePath } from '../../core/repositories/raw-paths.js';
import { restorableSubmodules } from '../submodules/keep.js';

async function isCopiedAgain({ dir, path, recipe }: WorkspaceRow, file: string): Promise<boolean> {
  if (!recipe.copyFiles.includes(file)) return false;
  const [copy, original] = await Promise.all(
    [dir, path].map((folder) => readFile(join(folder, file)).catch(() => undefined)),
  );
  return copy !== undefined && original !== undefined && copy.equals(original);
}

/** Files that a purge would lose: those that are ignored, unreadable or too large, and repositories inside the worktree. */
export async function unsavedFiles(store: CheckpointStore, workspace: WorkspaceRow): Promise<string[]> {
  const now = await store.look();
  const others = await store.git.list('ls-files', '-z', '--others', '--directory', '--no-empty-directory');
  const lost = new Set(now.unsaved?.paths.map(readablePath));
  for (const file of others) if (!(await isCopiedAgain(workspace, file))) lost.add(file);
  for (const folder of await store.nestedRepositories(now)) lost.add(`${readablePath(folder)}/`);
  const restorable = await restorableSubmodules(store.git);
  for (const folder of now.submodules.map(readablePath))
    if (!restorable.includes(folder)) lost.add(`${folder}/`);
  return [...lost];
}
