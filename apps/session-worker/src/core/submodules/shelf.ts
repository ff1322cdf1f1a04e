import { existsSync } from 'node:fs';
import { mkdir, readFile, realpath, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { copyGitFiles, worktreeGitDirs, type Checkout } from './copies.js';

/**
 * Git keeps a worktree's submodules in that worktree's git directory, and removes them with it.
 * Between a purge and a restore they are on the shelf, which is on the same disk and under no ref.
 */
export const shelfOf = ({ commonDir }: Checkout, workspaceId: string): string =>
  join(commonDir, 'reprise', 'submodules', workspaceId);

export const modulesIn = ({ gitDir }: Checkout): string => join(gitDir, 'modules');

/** Asks the repository and not the folder, which may be gone, or be a link to another checkout. */
export async function worktreeAt(owner: Checkout, folder: string): Promise<Checkout | null> {
  const dir = join(await realpath(dirname(folder)).catch(() => dirname(folder)), basename(folder));
  for (const gitDir of await worktreeGitDirs(owner)) {
    const link = await readFile(join(gitDir, 'gitdir'), 'utf8').catch(() => '');
    if (resolve(gitDir, link.trim()) === join(dir, '.git')) return { ...owner, dir, gitDir };
  }
  return null;
}

export async function shelve(worktree: Checkout, workspaceId: string): Promise<void> {
  if (!existsSync(modulesIn(worktree))) return;
  const shelf = shelfOf(worktree, workspaceId);
  await rm(shelf, { recursive: true, force: true });
  await mkdir(dirname(shelf), { recursive: true });
  await rename(modulesIn(worktree), shelf);
}

/** The shelf stays, since a restore that is interrupted begins again with a new worktree. */
export const unshelve = (worktree: Checkout, workspaceId: string): Promise<void> =>
  copyGitFiles(shelfOf(worktree, workspaceId), modulesIn(worktree));
