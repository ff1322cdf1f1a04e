import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Database, lastRecipeAt } from '#db';
import { BRANCH_PREFIX } from '#domain';
import type { FolderQuery, FolderView } from '#events';
import { hasCode, messageOf } from '#platform';
import { Git, GitError } from '../git/git.js';
import { Host } from '../hosts/host.js';
import { Processes } from '../processes/processes.js';
import { EMPTY_RECIPE, suggestRecipe } from './suggest-recipe.js';

const ANSWER_WITHIN_MS = 7000;

async function resolveFolder(path: string): Promise<string> {
  const expanded = path.replace(/^~(?=\/|$)/, () => homedir());
  if (!isAbsolute(expanded)) throw new Error(`${path} is relative. Give the folder's full path.`);
  const real = await realpath(expanded).catch((error: unknown) => {
    throw hasCode(error, 'ENOENT', 'ENOTDIR') ? new Error(`the folder ${path} does not exist.`) : error;
  });
  if (!(await stat(real)).isDirectory()) throw new Error(`${path} is a file, not a folder.`);
  return real;
}

async function readRepository(git: Git, baseBranch = 'HEAD'): Promise<FolderView['repository']> {
  const root = await git.run('rev-parse', '--show-toplevel').catch((error: unknown) => {
    if (error instanceof GitError && error.message.includes('not a git repository')) return null;
    throw error;
  });
  if (root === null) return null;
  const [branch, baseCommit, changes, branches] = await Promise.all([
    git.ask('symbolic-ref', '--quiet', '--short', 'HEAD'),
    git.ask('rev-parse', '--quiet', '--verify', '--end-of-options', `${baseBranch}^{commit}`),
    git.run('status', '--porcelain'),
    git.run('for-each-ref', '--format=%(refname:lstrip=2)', `refs/heads/${BRANCH_PREFIX}`),
  ]);
  return {
    root,
    branch,
    baseCommit,
    hasUncommittedChanges: changes !== '',
    takenBranches: branches.split('\n').filter(Boolean),
  };
}

@Injectable()
export class FolderInspector {
  constructor(
    private readonly database: Database,
    private readonly host: Host,
    private readonly processes: Processes,
  ) {}

  async inspect(query: FolderQuery): Promise<FolderView> {
    try {
      return await this.look(await resolveFolder(query.path), query.baseBranch);
    } catch (error) {
      return {
        path: query.path,
        problem: `path: ${messageOf(error)}`,
        repository: null,
        suggested: EMPTY_RECIPE,
      };
    }
  }

  private look(path: string, baseBranch: string | undefined): Promise<FolderView> {
    return this.processes.within(null, AbortSignal.timeout(ANSWER_WITHIN_MS), async (scope) => {
      const repository = await readRepository(new Git(scope, path), baseBranch);
      const root = repository?.root ?? path;
      const remembered = await this.host.patiently(() => lastRecipeAt(this.database, this.host.name, root));
      const suggested = remembered ?? (await suggestRecipe(root, repository && new Git(scope, root)));
      const isBaseUnknown = baseBranch !== undefined && repository?.baseCommit === null;
      const problem = isBaseUnknown ? `baseBranch: the repository has no branch "${baseBranch}".` : null;
      return { path, problem, repository, suggested };
    });
  }
}
