import { Refused } from '#events';
import { messageOf } from '#platform';
import type { Branch } from '../../core/repositories/branch.js';
import type { Git } from '../../core/repositories/git.js';
import { inRepositoryQueue } from '../../core/repositories/repository-queue.js';
import { pushSubmodules } from '../submodules/push.js';

/** The owner's own branches are left where they are. */
const fetch = (git: Git, remote: string, ...refspecs: string[]) =>
  inRepositoryQueue(
    git,
    () => git.runForOwner(['fetch', '--quiet', '--no-write-fetch-head', '--', remote, ...refspecs]),
    'fetch',
  );

export async function remoteOf(branch: Branch): Promise<string> {
  const remote = await branch.remote();
  if (remote === null) throw new Refused('remote_missing');
  return remote;
}

/** Fetches the remote that one of these refs tracks. Answers with a warning if it could not. */
export async function fetchTracked(git: Git, refs: string[]): Promise<string | null> {
  const remotes = (await git.run('remote')).split('\n');
  const remote = remotes.find((name) => refs.some((ref) => ref.startsWith(`refs/remotes/${name}/`)));
  if (remote === undefined) return null;
  return fetch(git, remote).then(
    () => null,
    () => `${remote} could not be fetched, so its newest commits are missing.`,
  );
}

/** Fetches the remote's copy of the branch, and gives the ref that tracks it. A clone of one branch would skip it. */
export async function fetchOwn({ git, name }: Branch, remote: string): Promise<string> {
  const [ref, tracking] = [`refs/heads/${name}`, `refs/remotes/${remote}/${name}`];
  if ((await git.runForOwner(['ls-remote', '--', remote, ref])) === '')
    throw new Refused('remote_branch_missing');
  await fetch(git, remote, `+${ref}:${tracking}`);
  return tracking;
}

/** It never forces. */
export async function push(branch: Branch): Promise<{ remote: string; submodules?: string[] }> {
  const { git, name } = branch;
  const ref = `refs/heads/${name}`;
  const remote = await remoteOf(branch);
  if ((await git.tipOf(name)) === null)
    throw new Refused('uncommitted_changes', 'The branch has no commit yet. Commit first.');
  const submodules = await pushSubmodules(branch);
  try {
    await git.runForOwner(['push', '--quiet', '--', remote, `${ref}:${ref}`]);
  } catch (error) {
    if (!messageOf(error).includes('[rejected]')) throw error;
    const missing = await fetchOwn(branch, remote).then(
      (tracking) => git.count(ref, tracking),
      () => 0,
    );
    throw missing > 0 ? new Refused('remote_ahead') : error;
  }
  // What `--set-upstream` does, but in turn: all worktrees share the configuration.
  await inRepositoryQueue(git, async () => {
    await git.run('config', '--replace-all', `branch.${name}.remote`, remote);
    await git.run('config', '--replace-all', `branch.${name}.merge`, ref);
  });
  return { remote, ...(submodules.length > 0 && { submodules }) };
}
