import { counted, type PullRequestLink, type StartingPoint } from '#events';
import { baseRefsOf } from '../../core/repositories/branch.js';
import type { Git } from '../../core/repositories/git.js';
import { readAddress } from '../forges/address.js';
import type { Branches } from '../forges/forge.js';
import { fetchBranch } from '../git/remote.js';
import { remoteAt, remotesOf } from './remotes.js';

interface Wanted {
  /** The request's field, which a problem names. */
  field: string;
  branch: string;
  baseBranch: string | null;
  /** Those that may have it, the likeliest first. */
  remotes: string[];
}

async function firstCopy(git: Git, { branch, remotes }: Wanted, isLocal: boolean) {
  for (const remote of remotes) {
    // A branch that is here can be worked on without the network.
    const ref = await fetchBranch(git, remote, branch).catch((error: unknown) =>
      isLocal ? null : Promise.reject(error),
    );
    if (ref !== null) return { remote, tip: await git.run('rev-parse', ref) };
  }
  return undefined;
}

async function startOn(git: Git, wanted: Wanted): Promise<StartingPoint> {
  const { field, branch, baseBranch } = wanted;
  const problem = (why: string) => ({ problem: `${field}: ${why}` });
  const isName =
    !branch.startsWith('-') && (await git.ask('check-ref-format', `refs/heads/${branch}`)) !== null;
  if (!isName) return problem(`"${branch}" is not a branch’s name.`);
  const folder = await git.run('for-each-ref', '--format=%(worktreepath)', `refs/heads/${branch}`);
  if (folder) return problem(`${branch} is checked out in ${folder}. Switch to another branch there first.`);
  const local = await git.tipOf(branch);
  const copy = await firstCopy(git, wanted, local !== null);
  const tip = local ?? copy?.tip;
  if (tip === undefined) return problem(`neither the repository nor a remote has a branch "${branch}".`);

  const bases = await baseRefsOf(git, baseBranch);
  const behind = copy ? await git.count(tip, copy.tip) : 0;
  return {
    branch,
    baseBranch: bases.length > 0 ? baseBranch : null,
    baseCommit: (bases.length > 0 ? await git.ask('merge-base', tip, ...bases) : null) ?? tip,
    existingBranch: { tip, remote: copy?.remote ?? null },
    warnings:
      behind > 0
        ? [
            `${branch} was ${counted(behind, 'commit')} behind ${copy?.remote}. Pull takes in what is missing.`,
          ]
        : [],
  };
}

export async function branchToStartOn(git: Git, branch: string, baseBranch?: string): Promise<StartingPoint> {
  const tracked = await git.ask('config', '--get', `branch.${branch}.remote`).catch(() => null);
  const all = [...(await remotesOf(git)).keys()];
  const remotes = [...new Set([tracked ?? '', 'origin', ...all])].filter((name) => all.includes(name));
  return startOn(git, {
    field: 'branch',
    branch,
    baseBranch: baseBranch ?? (await git.currentBranch()),
    remotes,
  });
}

export async function pullRequestToStartOn(
  git: Git,
  { isOpen, head, base, headRepository }: Branches,
  pullRequest: PullRequestLink,
): Promise<StartingPoint> {
  const { url } = pullRequest;
  if (!isOpen || headRepository === null)
    return { problem: `pullRequest: ${url} is not open, or its repository is gone.` };
  const [remote, target] = await Promise.all([
    remoteAt(git, headRepository),
    remoteAt(git, readAddress(url).path),
  ]);
  if (remote === undefined)
    return {
      problem: `pullRequest: its branch is in ${headRepository}. Add that as a remote with \`git remote add\`.`,
    };
  const fetched = target !== undefined && (await fetchBranch(git, target, base));
  const baseBranch = fetched && (await git.tipOf(base)) === null ? `${target}/${base}` : base;
  const start = await startOn(git, { field: 'pullRequest', branch: head, baseBranch, remotes: [remote] });
  return 'problem' in start ? start : { ...start, pullRequest };
}
