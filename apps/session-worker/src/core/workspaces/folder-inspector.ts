import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Database, lastRecipeAt } from '#db';
import { BRANCH_PREFIX } from '#domain';
import type { FolderQuery, FolderView } from '#events';
import { hasCode, messageOf } from '#platform';
import { Git, isOutsideRepository } from '../repositories/git.js';
import { Host } from '../hosts/host.js';
import { Processes } from '../processes/processes.js';
import { EMPTY_RECIPE, suggestRecipe } from './suggest-recipe.js';

const ESSENTIALS_WITHIN_MS = 20_000;
const EXTRAS_WITHIN_MS = 3000;

async function resolveFolder(path: string): Promise<string> {
  const expanded = path.replace(/^~(?=\/|$)/, () => homedir());
  if (!isAbsolute(expanded)) throw new Error(`${path} is relative. Give the folder's full path.`);
  const real = await realpath(expanded).catch((error: unknown) => {
    throw hasCode(error, 'ENOENT', 'ENOTDIR') ? new Error(`the folder ${path} does not exist.`) : error;
  });
  if (!(await stat(real)).isDirectory()) throw new Error(`${path} is a file, not a folder.`);
  return real;
}

async function readRepository(git: Git, baseBranch = 'HEAD') {
  const root = await git.run('rev-parse', '--show-toplevel').catch((error: unknown) => {
    if (isOutsideRepository(error)) return null;
    throw error;
  });
  if (root === null) return null;
  const [branch, baseCommit, branches] = await Promise.all([
    git.currentBranch(),
    git.ask('rev-parse', '--quiet', '--verify', '--end-of-options', `${baseBranch}^{commit}`),
    git.run('for-each-ref', '--format=%(refname:lstrip=2)', `refs/heads/${BRANCH_PREFIX}`),
  ]);
  return { root, branch, baseCommit, takenBranches: branches.split('\n').filter(Boolean) };
}

@Injectable()
export class FolderInspector {
  constructor(
    private readonly database: Database,
    private readonly host: Host,
    private readonly processes: Processes,
  ) {}

  async inspect({ path, baseBranch, isolation }: FolderQuery): Promise<FolderView> {
    const plain = { repository: null, suggested: EMPTY_RECIPE };
    try {
      const real = await resolveFolder(path);
      // Working in the folder itself needs nothing of git, so git cannot object to it.
      return isolation === 'none'
        ? { ...plain, path: real, problem: null }
        : await this.look(real, baseBranch);
    } catch (error) {
      return { ...plain, path, problem: `path: ${messageOf(error)}` };
    }
  }

  private async look(path: string, baseBranch: string | undefined): Promise<FolderView> {
    const found = await this.processes.within(null, ESSENTIALS_WITHIN_MS, (scope) =>
      readRepository(new Git(scope, path), baseBranch),
    );
    const root = found?.root ?? path;
    const remembered = await this.host.despiteOutages(() =>
      lastRecipeAt(this.database, this.host.name, root),
    );
    // These walk the whole tree. In a huge one, a workspace is worth more than a warning or a guess.
    const [changes, suggested] = await this.processes.within(null, EXTRAS_WITHIN_MS, (scope) => {
      const git = found && new Git(scope, root);
      return Promise.all([
        git?.run('status', '--porcelain').catch(() => ''),
        remembered ?? suggestRecipe(root, git).catch(() => EMPTY_RECIPE),
      ]);
    });
    const isBaseUnknown = baseBranch !== undefined && found?.baseCommit === null;
    const problem = isBaseUnknown ? `baseBranch: the repository has no branch "${baseBranch}".` : null;
    return {
      path,
      problem,
      repository: found && { ...found, hasUncommittedChanges: Boolean(changes) },
      suggested,
    };
  }
}
