import { posix } from 'node:path';
import type { Git } from './git.js';

export const parentsOf = (path: string): string[] =>
  path.includes('/') ? [posix.dirname(path), ...parentsOf(posix.dirname(path))] : [];

/** Those of these new paths whose writing would destroy a file that is not in the index, such as an ignored one. */
export async function obstructed(git: Git, added: string[]): Promise<string[]> {
  if (added.length === 0) return [];
  const unknown = new Set(
    (await git.list('ls-files', '-z', '--others')).map((path) => path.replace(/\/$/, '')),
  );
  const holdsUnknown = new Set([...unknown].flatMap(parentsOf));
  return added.filter(
    (path) => holdsUnknown.has(path) || [path, ...parentsOf(path)].some((each) => unknown.has(each)),
  );
}
