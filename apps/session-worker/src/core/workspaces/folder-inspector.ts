import { Injectable } from '@nestjs/common';
import { Database, lastRecipeAt } from '#db';
import { REPOSITORY_FILE, type FolderQuery, type FolderView } from '#events';
import { EMPTY_RECIPE, Installation, messageOf, suggestRecipe } from '#platform';
import { baseRefsOf } from '../repositories/branch.js';
import { Git } from '../repositories/git.js';
import { rootOf } from '../repositories/layout.js';
import { Host } from '../hosts/host.js';
import { Processes } from '../processes/processes.js';
import { Sandboxes } from '../sandbox/sandboxes.js';
import { takenBranches } from './branch-names.js';
import { RepositoryFiles } from './repository-files.js';
import { resolveFolder } from './resolve-folder.js';

type Found = Omit<FolderView, 'sandbox'>;

const ESSENTIALS_WITHIN_MS = 20_000;
const EXTRAS_WITHIN_MS = 3000;

/** Nothing is fetched, so it is as of the last fetch. */
async function lagOf(git: Git, baseBranch: string | null) {
  const [base, upstream] = await baseRefsOf(git, baseBranch);
  if (!base || !upstream) return { behind: null, unpushed: 0 };
  const [commits, unpushed] = await Promise.all([git.count(base, upstream), git.count(upstream, base)]);
  return {
    behind: commits > 0 ? { upstream: upstream.replace(/^refs\/\w+\//, ''), commits } : null,
    unpushed,
  };
}

async function readRepository(git: Git, baseBranch: string | undefined) {
  const root = await rootOf(git);
  if (root === null) return null;
  const [branch, baseCommit, taken, prefix] = await Promise.all([
    git.currentBranch(),
    git.ask('rev-parse', '--quiet', '--verify', '--end-of-options', `${baseBranch ?? 'HEAD'}^{commit}`),
    takenBranches(git),
    git.run('rev-parse', '--show-prefix'),
  ]);
  const lag = await lagOf(git, baseBranch ?? branch);
  return { root, branch, baseCommit, subfolder: prefix.slice(0, -1) || null, ...lag, takenBranches: taken };
}

@Injectable()
export class FolderInspector {
  constructor(
    private readonly installation: Installation,
    private readonly sandboxes: Sandboxes,
    private readonly database: Database,
    private readonly host: Host,
    private readonly processes: Processes,
    private readonly files: RepositoryFiles,
  ) {}

  async inspect(query: FolderQuery): Promise<FolderView> {
    const [found, problem] = await Promise.all([this.inspectPath(query), this.sandboxes.problem()]);
    return { ...found, sandbox: { problem, byDefault: this.installation.config.sandbox } };
  }

  private async inspectPath({ path, baseBranch, isolation }: FolderQuery): Promise<Found> {
    const plain = { repository: null, file: null, suggested: EMPTY_RECIPE };
    try {
      const real = await resolveFolder(path);
      // Working in the folder itself needs nothing of git, so git cannot object to it.
      return isolation === 'none'
        ? { ...plain, path: real, problem: null, file: await this.files.at(real) }
        : await this.look(real, baseBranch);
    } catch (error) {
      return { ...plain, path, problem: `path: ${messageOf(error)}` };
    }
  }

  private async look(path: string, baseBranch: string | undefined): Promise<Found> {
    const found = await this.processes.within(null, ESSENTIALS_WITHIN_MS, (scope) =>
      readRepository(new Git(scope, path), baseBranch),
    );
    const root = found?.root ?? path;
    const file = await this.files.at(root);
    const known =
      file?.status === 'approved'
        ? { ...EMPTY_RECIPE, ...file.recipe }
        : await this.host.despiteOutages(() => lastRecipeAt(this.database, this.host.name, root));
    // These walk the whole tree. In a huge one, a workspace is worth more than a warning or a guess.
    const [changes, suggested] = await this.processes.within(null, EXTRAS_WITHIN_MS, (scope) => {
      const git = found && new Git(scope, root);
      return Promise.all([
        // The file is read from the checkout, so a worktree misses nothing by its being uncommitted.
        git?.run('status', '--porcelain', '--', `:!${REPOSITORY_FILE}`).catch(() => ''),
        known ?? suggestRecipe(root, git).catch(() => EMPTY_RECIPE),
      ]);
    });
    const isBaseUnknown = baseBranch !== undefined && found?.baseCommit === null;
    const problem = isBaseUnknown ? `baseBranch: the repository has no branch "${baseBranch}".` : null;
    return {
      path,
      problem,
      repository: found && { ...found, hasUncommittedChanges: Boolean(changes) },
      file,
      suggested,
    };
  }
}
