import type { Git } from './git.js';

const lastInLine = new Map<string, Promise<unknown>>();

/** Git's own locks fail rather than wait, so changes to one repository take turns. */
export async function inTurn<Result>(git: Git, change: () => Promise<Result>): Promise<Result> {
  const repository = await git.run('rev-parse', '--path-format=absolute', '--git-common-dir');
  const mine = (lastInLine.get(repository) ?? Promise.resolve()).then(change, change);
  lastInLine.set(repository, mine);
  try {
    return await mine;
  } finally {
    if (lastInLine.get(repository) === mine) lastInLine.delete(repository);
  }
}
