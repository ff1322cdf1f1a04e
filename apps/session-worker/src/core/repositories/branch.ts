import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import { Refused } from '#events';
import type { ProcessScope } from '../processes/process-scope.js';
import { Git, isOutsideRepository } from './git.js';

/** Without its `.git`, git would look further up, and might find another repository. */
export const hasFolder = ({ dir, isolation }: WorkspaceRow): boolean =>
  existsSync(isolation === 'worktree' ? join(dir, '.git') : dir);

export function refuseWithoutFolder(workspace: WorkspaceRow): void {
  if (workspace.purged) throw new Refused('workspace_purged');
  const { folderProblem } = workspace;
  if (folderProblem && folderProblem.code !== 'folder_taken')
    throw new Refused(folderProblem.code, folderProblem.detail);
  if (hasFolder(workspace)) return;
  if (workspace.isolation === 'none')
    throw new Refused('folder_missing', `The folder ${workspace.dir} is gone. Put it back.`);
  throw new Refused(workspace.hasWorktree ? 'folder_missing' : 'workspace_not_ready');
}

export const uncommittedIn = (git: Git, ...options: string[]): Promise<string[]> =>
  git.list('status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', ...options, '--', '.');

export const conflictsIn = (git: Git): Promise<string[]> =>
  git.list('diff', '-z', '--name-only', '--diff-filter=U');

/** The base branch, and then its upstream if it has one, by their full names. Empty for a tag, a commit or a branch that is gone. */
export async function baseRefsOf(git: Git, baseBranch: string | null): Promise<string[]> {
  const refOf = (name: string) =>
    git
      .run('rev-parse', '--verify', '--quiet', '--symbolic-full-name', '--end-of-options', name)
      .catch(() => '');
  if (baseBranch === null) return [];
  const base = (await refOf(`refs/heads/${baseBranch}`)) || (await refOf(`refs/remotes/${baseBranch}`));
  return base ? [base, await refOf(`${baseBranch}@{upstream}`)].filter(Boolean) : [];
}

export const commitsOf = async (git: Git, refs: string[]): Promise<string[]> =>
  refs.length === 0 ? [] : (await git.run('rev-parse', ...refs)).split('\n');

/** What `--set-upstream` does. All worktrees share the configuration, so it needs the repository's queue. */
export async function track(git: Git, branch: string, remote: string): Promise<void> {
  await git.run('config', '--replace-all', `branch.${branch}.remote`, remote);
  await git.run('config', '--replace-all', `branch.${branch}.merge`, `refs/heads/${branch}`);
}

/** A workspace's repository, as seen from its folder. */
export class Branch {
  private constructor(
    readonly workspace: WorkspaceRow,
    readonly git: Git,
    readonly checkedOut: string | null,
  ) {}

  static async open(scope: ProcessScope, workspace: WorkspaceRow): Promise<Branch> {
    refuseWithoutFolder(workspace);
    const git = new Git(scope, workspace.dir);
    const checkedOut = await git.currentBranch().catch((error: unknown) => {
      throw isOutsideRepository(error) ? new Refused('not_a_repository') : error;
    });
    return new Branch(workspace, git, checkedOut);
  }

  /** It refuses if the folder has left it, since a commit would then land elsewhere, or nowhere. */
  get name(): string {
    const { branch } = this.workspace;
    if (this.checkedOut !== null && (branch ?? this.checkedOut) === this.checkedOut) return this.checkedOut;
    const where = this.checkedOut === null ? 'a detached HEAD' : `the branch ${this.checkedOut}`;
    throw new Refused(
      'branch_not_checked_out',
      `The folder is on ${where}. Check out ${branch ?? 'a branch'} there first.`,
    );
  }

  /** Where a push goes, chosen as git would, or else the only remote. */
  async remote(): Promise<string | null> {
    const remotes = (await this.git.run('remote')).split('\n').filter(Boolean);
    const keys = [
      `branch.${this.checkedOut}.pushRemote`,
      'remote.pushDefault',
      `branch.${this.checkedOut}.remote`,
    ];
    const chosen = await Promise.all(keys.map((key) => this.git.ask('config', '--get', key)));
    return [...chosen, 'origin', remotes[0]].find((name) => name && remotes.includes(name)) ?? null;
  }
}
