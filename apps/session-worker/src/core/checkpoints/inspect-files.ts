import { constants, existsSync, type Stats } from 'node:fs';
import { access, lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode } from '#platform';
import { ProcessScope } from '../processes/process-scope.js';
import { Git } from '../repositories/git.js';
import { parentsOf } from '../repositories/obstacles.js';
import { pathOnDisk, readablePath } from '../repositories/raw-paths.js';

/** What is on the disk at some raw paths. Those with nothing that git could save are in neither list. */
export interface Inspection {
  /** With their sizes. */
  savable: Map<string, number>;
  unreadable: string[];
}

const FILES_AT_ONCE = 64;

async function statsOf(path: Buffer): Promise<Stats | 'unreadable' | undefined> {
  try {
    const stats = await lstat(path);
    if (stats.isFile()) await access(path, constants.R_OK);
    return stats;
  } catch (error) {
    return hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP') ? undefined : 'unreadable';
  }
}

/** `git update-index` gives up at the first path that it cannot add, and `git add` skips it without a word. */
export async function inspectFiles(scope: ProcessScope, dir: string, paths: string[]): Promise<Inspection> {
  const inspection: Inspection = { savable: new Map(), unreadable: [] };
  const links = new Set<string>();
  for (const folder of new Set(paths.flatMap(parentsOf))) {
    const stats = await statsOf(pathOnDisk(dir, folder));
    if (typeof stats === 'object' && stats.isSymbolicLink()) links.add(folder);
  }
  const isRepositoryWithCommit = async (path: string) =>
    existsSync(pathOnDisk(dir, `${path}/.git`)) &&
    (await new Git(scope, join(dir, readablePath(path))).tipOf(null)) !== null;

  async function inspect(path: string): Promise<void> {
    if (parentsOf(path).some((folder) => links.has(folder))) return;
    const stats = await statsOf(pathOnDisk(dir, path));
    if (stats === 'unreadable') inspection.unreadable.push(path);
    else if (stats?.isFile() || stats?.isSymbolicLink()) inspection.savable.set(path, stats.size);
    else if (stats?.isDirectory() && (await isRepositoryWithCommit(path))) inspection.savable.set(path, 0);
  }
  for (let start = 0; start < paths.length; start += FILES_AT_ONCE)
    await Promise.all(paths.slice(start, start + FILES_AT_ONCE).map(inspect));
  return inspection;
}
