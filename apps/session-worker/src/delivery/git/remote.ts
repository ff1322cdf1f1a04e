import { Refused } from '#events';
import { messageOf } from '#platform';
import type { Git } from '../../core/repositories/git.js';
import { inRepositoryQueue } from '../../core/repositories/repository-queue.js';
import { pushSubmodules } from '../submodules/push.js';
import { track, type Branch } from '../../core/repositories/branch.js';

/** The owner's own branches are left where they are. */
export const fetch = (git: Git, remote: string, ...refspecs: string[]) =>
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

/** Gives the ref that tracks it, or null if the remote has no such branch. A clone of one branch would skip it. */
export async function fetchBranch(git: Git, remote: string, name: string): Promise<string | null> {
  const [ref, tracking] = [`refs/heads/${name}`, `refs/remotes/${remote}/${name}`];
  if ((await git.runForOwner(['ls-remote', '--', remote, ref])) === '') return null;
  await fetch(git, remote, `+${ref}:${tracking}`);
  return tracking;
}

/** Fetches the remote's copy of the branch, and gives the ref that tracks it. */
export async function fetchOwn({ git, name }: Branch, remote: string): Promise<string> {
  const tracking = await fetchBranch(git, remote, name);
  if (tracking === null) throw new Refused('remote_branch_missing');
  return tracking;
}

/** It never forces. `settings` are git's, and `only` is the commit to push if not the branch's latest. */
export async function push(
  branch: Branch,
  { settings = [], only }: { settings?: string[]; only?: string } = {},
): Promise<{ remote: string; commit: string; submodules?: string[] }> {
  const { git, name } = branch;
  const ref = `refs/heads/${name}`;
  const remote = await remoteOf(branch);
  const commit = only ?? (await git.tipOf(name));
  if (commit === null)
    throw new Refused('uncommitted_changes', 'The branch has no commit yet. Commit first.');
  const submodules = await pushSubmodules(branch, settings);
  try {
    await git.runForOwner(['push', '--quiet', '--', remote, `${only ?? ref}:${ref}`], '', settings);
  } catch (error) {
    if (!messageOf(error).includes('[rejected]')) throw error;
    const missing = await fetchOwn(branch, remote).then(
      (tracking) => git.count(ref, tracking),
      () => 0,
    );
    throw missing > 0 ? new Refused('remote_ahead') : error;
  }
  await inRepositoryQueue(git, () => track(git, name, remote));
  return { remote, commit, ...(submodules.length > 0 && { submodules }) };
}
