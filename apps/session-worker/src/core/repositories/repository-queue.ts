import type { Git } from './git.js';
import { oneAtATime } from '../../engine/one-at-a-time.js';

/** Git's own locks fail rather than wait, so changes to one repository take turns. */
export async function inRepositoryQueue<Result>(git: Git, change: () => Promise<Result>): Promise<Result> {
  return oneAtATime(await git.run('rev-parse', '--path-format=absolute', '--git-common-dir'), change);
}
