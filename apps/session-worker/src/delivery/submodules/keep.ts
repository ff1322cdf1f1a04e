import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join, posix, relative, resolve } from 'node:path';
import type { WorkspaceRow } from '#domain';
import type { Git } from '../../core/repositories/git.js';
import {
  checkoutOf,
  copyIn,
  copyRepository,
  fetchFromCopy,
  inGitDir,
  isGitDir,
  type Checkout,
} from '../../core/submodules/copies.js';
import { modulesIn, shelfOf, shelve, worktreeAt } from '../../core/submodules/shelf.js';
import {
  isPopulated,
  populatedSubmodules,
  recordedIn,
  type SubmoduleId,
} from '../../core/submodules/submodules.js';

/** Gives what was committed or stashed in a worktree's submodules a branch in the owner's copy of each. Safe to repeat. */
class Keeper {
  constructor(
    private readonly git: Git,
    private readonly owner: Checkout,
    private readonly worktree: Checkout,
  ) {}

  async keepCommits(branch: string): Promise<void> {
    // With no slash, no branch of the owner's can be in the way.
    const prefix = `refs/heads/${branch.replaceAll('/', '-')}`;
    for (const [copy, submodule] of await this.copies()) {
      const refspecs = (await this.tipsOnlyIn(copy, submodule)).map(
        (tip) => `${tip}:${prefix}-${tip.slice(0, 7)}`,
      );
      if (refspecs.length > 0)
        await fetchFromCopy(inGitDir(this.git, await this.ownCopyOf(submodule)), copy, refspecs);
    }
  }

  /** One that was added from a folder has its repository in that folder. A removal that was interrupted may have left half of it. */
  private async copies(): Promise<Map<string, SubmoduleId>> {
    const folder = this.git.at(this.worktree.dir);
    const populated = isPopulated(folder) ? await populatedSubmodules(folder).catch(() => []) : [];
    const all = [...(await this.storedIn(modulesIn(this.worktree), null)), ...populated];
    return new Map(
      all.map((each) => [copyIn(this.worktree, each), each] as const).filter(([copy]) => isGitDir(copy)),
    );
  }

  /** These include submodules that were removed. A name may hold slashes, so a folder is a repository or holds some. */
  private async storedIn(modules: string, parent: SubmoduleId | null, prefix = ''): Promise<SubmoduleId[]> {
    const found: SubmoduleId[] = [];
    for (const entry of await readdir(join(modules, prefix)).catch(() => [])) {
      const name = posix.join(prefix, entry);
      const gitDir = join(modules, name);
      if (isGitDir(gitDir)) {
        const folder = await this.git.ask('config', '--file', join(gitDir, 'config'), 'core.worktree');
        const path = folder
          ? relative(this.worktree.dir, resolve(gitDir, folder))
          : posix.join(parent?.path ?? '', name);
        const submodule = { name, path, parent };
        found.push(submodule, ...(await this.storedIn(join(gitDir, 'modules'), submodule)));
      } else found.push(...(await this.storedIn(modules, parent, name)));
    }
    return found;
  }

  /** The newest of the commits that neither a remote nor the owner has. The reflogs hold stashes, and what a detached HEAD has left. */
  private async tipsOnlyIn(copy: string, submodule: SubmoduleId): Promise<string[]> {
    const own = copyIn(this.owner, submodule);
    const folder = join(this.owner.dir, submodule.path);
    const head = existsSync(join(folder, '.git')) ? await inGitDir(this.git, own).tipOf(null) : null;
    const listed = await inGitDir(this.git, copy)
      .with(isGitDir(own) ? { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(own, 'objects')) } : {})
      .run(
        'rev-list',
        '--parents',
        '--exclude=refs/tags/*',
        '--all',
        '--reflog',
        '--not',
        '--remotes',
        '--alternate-refs',
        ...(head ? [head] : []),
        '--',
      );
    const commits = listed.split('\n').map((line) => line.split(' '));
    const parents = new Set(commits.flatMap((ids) => ids.slice(1)));
    return commits.flatMap(([id]) => (id && !parents.has(id) ? id : []));
  }

  /** Where the owner has none, it is made where `git submodule update --init` will find it. */
  private async ownCopyOf(submodule: SubmoduleId): Promise<string> {
    if (submodule.parent) await this.ownCopyOf(submodule.parent);
    const own = copyIn(this.owner, submodule);
    if (!isGitDir(own)) await copyRepository(this.git, copyIn(this.worktree, submodule), own);
    return own;
  }
}

/** So that the owner's checkout, in which `git` runs, finds the commits that the branch records. Answers with the worktree. */
export async function keepSubmoduleCommits(
  git: Git,
  { dir, branch, hasWorktree }: WorkspaceRow,
): Promise<Checkout | null> {
  const owner = await checkoutOf(git);
  const worktree = hasWorktree ? await worktreeAt(owner, dir) : null;
  if (worktree && branch) await new Keeper(git, owner, worktree).keepCommits(branch);
  return worktree;
}

/** Before a worktree is removed. After a purge, restore finds its submodules as they were. */
export async function keepSubmodules(
  git: Git,
  workspace: WorkspaceRow,
  removal: 'purge' | 'delete',
): Promise<void> {
  const worktree = await keepSubmoduleCommits(git, workspace);
  if (removal === 'delete')
    await rm(shelfOf(await checkoutOf(git), workspace.id), { recursive: true, force: true });
  else if (worktree) await shelve(worktree, workspace.id);
}

/** The paths of those that a restore makes repositories again: the branch records them, and the shelf takes them. */
export async function restorableSubmodules(git: Git): Promise<string[]> {
  const paths: string[] = [];
  for (const submodule of await populatedSubmodules(git))
    if (!isGitDir(join(submodule.git.dir, '.git')) && (await recordedIn('HEAD', submodule)) !== null)
      paths.push(submodule.path);
  return paths;
}
