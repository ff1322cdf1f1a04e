import type { Git } from './git.js';
import { oneAtATime } from '../../engine/one-at-a-time.js';

/**
 * Git's own locks fail rather than wait, so changes to what all worktrees share take turns. Every new worktree
 * waits in the `layout` queue, so nothing in it may run a hook or talk to a remote.
 */
export async function inRepositoryQueue<Result>(
  git: Git,
  change: () => Promise<Result>,
  queue: 'layout' | 'fetch' = 'layout',
): Promise<Result> {
  const repository = await git.run('rev-parse', '--path-format=absolute', '--git-common-dir');
  return oneAtATime(`${queue} ${repository}`, change);
}
