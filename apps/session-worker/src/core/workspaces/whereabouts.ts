import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { WorkspaceRow } from '#domain';
import type { FolderProblem } from '#events';
import { hasFolder } from '../repositories/branch.js';

/** The git directory that a worktree's or a submodule's `.git` file names, whether or not it is there. */
export function linkedGitDir(dir: string): string | undefined {
  const file = join(dir, '.git');
  if (!existsSync(file) || !statSync(file).isFile()) return undefined;
  const target = /^gitdir: (.+)/.exec(readFileSync(file, 'utf8'))?.[1];
  return target && resolve(dir, target);
}

/** A worktree that is gone may be at `dirInHome`, its place in the home of today. */
export function whatIsMissing(workspace: WorkspaceRow, dirInHome: string): FolderProblem | null {
  const { isolation, path, dir, hasWorktree, archived } = workspace;
  // Nothing needs the folder of an archived workspace, and a purge may be removing it just now.
  const gone = (advice: string): FolderProblem | null =>
    archived ? null : { code: 'folder_missing', detail: `The folder ${dir} is gone. ${advice}` };

  if (isolation === 'none') return existsSync(dir) ? null : gone('Put it back, or give its new path.');
  if (!existsSync(path))
    return {
      code: 'repository_missing',
      detail: `The repository is no longer at ${path}. Put it back, or give its new path.`,
    };
  if (!hasWorktree) return null;
  if (!hasFolder(workspace))
    return linkedGitDir(dirInHome)
      ? { code: 'home_moved', detail: `The home has moved, and the worktree with it, to ${dirInHome}.` }
      : gone('If it has moved, give its new path. Purge and restore bring back its last checkpoint.');
  return existsSync(linkedGitDir(dir) ?? dir)
    ? null
    : {
        code: 'repository_missing',
        detail: `The repository at ${path} does not know this worktree. If the one that made it has moved, give its new path. The files are still in ${dir}.`,
      };
}
