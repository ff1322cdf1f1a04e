import { accessSync, constants, existsSync, lstatSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { hasCode } from '#platform';
import { ProcessScope } from '../processes/process-scope.js';
import { Git } from '../repositories/git.js';
import { pathOnDisk, readablePath } from '../repositories/raw-paths.js';

/** What is on the disk at some raw paths. Those with nothing that git could save are in neither list. */
export interface Inspection {
  /** With their sizes. */
  savable: Map<string, number>;
  unreadable: string[];
}

/** A trip through the thread pool costs ten times what the call does. This many hold up the process for a millisecond. */
const FILES_PER_LOOP_TURN = 200;

function statsOf(path: Buffer): Stats | 'unreadable' | undefined {
  try {
    const stats = lstatSync(path);
    if (stats.isFile()) accessSync(path, constants.R_OK);
    return stats;
  } catch (error) {
    return hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP') ? undefined : 'unreadable';
  }
}

/** `git update-index` gives up at the first path that it cannot add, and `git add` skips it without a word. */
export async function inspectFiles(scope: ProcessScope, dir: string, paths: string[]): Promise<Inspection> {
  const inspection: Inspection = { savable: new Map(), unreadable: [] };
  const linked = new Map([['.', false]]);
  function isBehindLink(path: string): boolean {
    const folder = dirname(path);
    if (!linked.has(folder)) {
      const stats = statsOf(pathOnDisk(dir, folder));
      linked.set(folder, (typeof stats === 'object' && stats.isSymbolicLink()) || isBehindLink(folder));
    }
    return linked.get(folder) === true;
  }
  const isRepositoryWithCommit = async (path: string) =>
    existsSync(pathOnDisk(dir, `${path}/.git`)) &&
    (await new Git(scope, join(dir, readablePath(path))).tipOf(null)) !== null;

  for (const [index, path] of paths.entries()) {
    if ((index + 1) % FILES_PER_LOOP_TURN === 0) await nextLoopTurn();
    const stats = isBehindLink(path) ? undefined : statsOf(pathOnDisk(dir, path));
    if (stats === 'unreadable') inspection.unreadable.push(path);
    else if (stats?.isFile() || stats?.isSymbolicLink()) inspection.savable.set(path, stats.size);
    else if (stats?.isDirectory() && (await isRepositoryWithCommit(path))) inspection.savable.set(path, 0);
  }
  return inspection;
}
