import { Refused } from '#events';
import { listable } from '../../core/checkpoints/checkpoints.js';
import { baseRefsOf, conflictsIn, uncommittedIn, type Branch } from '../../core/repositories/branch.js';
import type { Git } from '../../core/repositories/git.js';
import { obstructed } from '../../core/repositories/obstacles.js';

export async function commit({ git, name }: Branch, message: string): Promise<string> {
  const conflicts = await conflictsIn(git);
  if (conflicts.length > 0)
    throw new Refused(
      'merge_conflict',
      'A merge is under way, with conflicts. Hand them to the agent, or resolve them.',
      { files: listable(conflicts) },
    );
  if ((await uncommittedIn(git)).length === 0) throw new Refused('nothing_to_commit');
  await git.runForOwner(['add', '--all', '--', '.']);
  // In a part of a repository, what the owner has staged elsewhere is not this workspace's.
  const only = (await git.run('rev-parse', '--show-prefix')) === '' ? [] : ['--', '.'];
  await git.runForOwner(['commit', '--quiet', '--cleanup=whitespace', '--file=-', ...only], message);
  return git.run('rev-parse', `refs/heads/${name}`);
}

/** It never forces. */
export async function push(branch: Branch): Promise<string> {
  const ref = `refs/heads/${branch.name}`;
  const remote = await branch.remote();
  if (remote === null) throw new Refused('remote_missing');
  if ((await branch.git.tipOf(branch.name)) === null)
    throw new Refused('uncommitted_changes', 'The branch has no commit yet. Commit first.');
  await branch.git.runForOwner(['push', '--quiet', '--set-upstream', '--', remote, `${ref}:${ref}`]);
  return remote;
}

const isMerging = async (git: Git) =>
  (await git.ask('rev-parse', '--quiet', '--verify', 'MERGE_HEAD')) !== null;

/** For a clean folder, which it leaves as it was unless the merge succeeds. */
async function merge(git: Git, ref: string): Promise<void> {
  if (await isMerging(git))
    throw new Refused('git_failed', 'Another merge is under way in this folder. Commit or abort it first.');
  // Git spares ignored files only in a fast-forward, and no checkpoint holds them.
  const inTheWay = await obstructed(
    git,
    await git.list('diff', '-z', '--name-only', '--no-renames', '--diff-filter=A', `HEAD...${ref}`, '--'),
  );
  if (inTheWay.length > 0)
    throw new Refused('ignored_files_in_the_way', undefined, { files: listable(inTheWay) });
  try {
    await git.runForOwner([
      'merge',
      '--quiet',
      '--no-edit',
      '--no-autostash',

      '--no-squash',
      '--commit',
      ref,
    ]);
  } catch (error) {
    const files = await conflictsIn(git);
    if (await isMerging(git)) await git.run('merge', '--abort');
    throw files.length > 0 ? new Refused('merge_conflict', undefined, { files: listable(files) }) : error;
  }
}

async function cleanWithBase({ git, workspace, name }: Branch) {
  const [base, upstream] = await baseRefsOf(git, workspace.baseBranch);
  if (base === undefined) throw new Refused('base_missing');
  if ((await uncommittedIn(git)).length > 0) throw new Refused('uncommitted_changes');
  return { base, upstream, own: `refs/heads/${name}` };
}

/** Answers with a warning if it could not. The owner's own branches are left where they are. */
async function fetch(git: Git, refs: string[]): Promise<string | null> {
  const remotes = (await git.run('remote')).split('\n');
  const remote = remotes.find((name) => refs.some((ref) => ref.startsWith(`refs/remotes/${name}/`)));
  if (remote === undefined) return null;
  return git.runForOwner(['fetch', '--quiet', '--no-write-fetch-head', '--', remote]).then(
    () => null,
    () => `${remote} could not be fetched, so its newest commits are missing.`,
  );
}

export async function updateFromBase(branch: Branch): Promise<{ commits: number; warning: string | null }> {
  const { git } = branch;
  const { base, upstream } = await cleanWithBase(branch);
  const refs = upstream ? [upstream, base] : [base];
  const warning = await fetch(git, refs);
  let commits = 0;
  for (const ref of refs) {
    commits += await git.count('HEAD', ref);
    await merge(git, ref);
  }
  return { commits, warning };
}

/** The one operation that changes the owner's own checkout. */
export async function mergeLocally(branch: Branch, checkout: Git): Promise<{ into: string; commit: string }> {
  const { base, own } = await cleanWithBase(branch);
  const into = await checkout.currentBranch();
  if (into === null || base !== `refs/heads/${into}`)
    throw new Refused(
      'base_not_checked_out',
      `Your checkout is not on ${branch.workspace.baseBranch}. Switch to it first.`,
    );
  if ((await uncommittedIn(checkout)).length > 0) throw new Refused('checkout_dirty');
  if ((await checkout.count(base, own)) === 0) throw new Refused('nothing_to_merge');
  await merge(checkout, own);
  return { into, commit: await checkout.run('rev-parse', 'HEAD') };
}
