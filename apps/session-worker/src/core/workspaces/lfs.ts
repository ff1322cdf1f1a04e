import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { ProcessScope } from '../processes/process-scope.js';
import { Git } from '../repositories/git.js';

const POINTER = { start: 'version https://git-lfs.github.com/spec/', maxBytes: 1024 };

async function isPointer(file: string): Promise<boolean> {
  // A sparse checkout leaves files out.
  const stats = await stat(file).catch(() => undefined);
  return (
    Boolean(stats?.isFile() && stats.size < POINTER.maxBytes) &&
    (await readFile(file, 'utf8')).startsWith(POINTER.start)
  );
}

export const lfsFilesIn = (git: Git): Promise<string[]> =>
  git.list('ls-files', '-z', '--', ':(attr:filter=lfs)');

/** Where Git LFS is not set up, or is told to skip, git checks out its pointers without a word. */
export async function lfsWarnings(scope: ProcessScope, dir: string): Promise<string[]> {
  for (const file of await lfsFilesIn(new Git(scope, dir)))
    if (await isPointer(join(dir, file)))
      return [
        `Git LFS files, such as ${file}, were checked out as pointers, without their content. Install git-lfs, then run \`git lfs install\` and \`git lfs pull\` in the worktree.`,
      ];
  return [];
}
