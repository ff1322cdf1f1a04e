import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { WorkspaceRow } from '#domain';
import { ProcessScope } from '../processes/process-scope.js';
import { Git } from '../repositories/git.js';
import { pathOnDisk, readablePath } from '../repositories/raw-paths.js';

/** The files of a folder that git does not ignore, as raw paths. A tracked one may be missing from the disk. */
export interface Listing {
  tracked: string[];
  /** Another repository inside the folder is one entry. */
  untracked: string[];
  /** Those that are populated. Their files are among the others. */
  submodules: string[];
  unreadableFolders: string[];
}

const LIST = ['ls-files', '-z', '-t', '--stage', '--others', '--exclude-standard'];
const UNREADABLE_FOLDER = /^warning: could not open directory '(.*)': Permission denied$/gm;
const UNTRACKED = '? ';
const SUBMODULE_MODE = '160000';

async function listWith(scope: ProcessScope, dir: string, git = new Git(scope, dir)): Promise<Listing> {
  const { entries, warnings } = await git.raw.listWithWarnings(...LIST);
  const unreadableFolders = [...warnings.matchAll(UNREADABLE_FOLDER)].map(([, folder = '']) => folder);
  let listing: Listing = { tracked: [], untracked: [], submodules: [], unreadableFolders };
  // Each is "? PATH", or "TAG MODE OBJECT STAGE\tPATH".
  for (const entry of entries) {
    const path = entry.slice(entry.indexOf('\t') + 1);
    if (entry.startsWith(UNTRACKED)) listing.untracked.push(entry.slice(UNTRACKED.length).replace(/\/$/, ''));
    else if (!entry.startsWith(SUBMODULE_MODE, 2)) listing.tracked.push(path);
    else if (existsSync(pathOnDisk(dir, `${path}/.git`)) && !listing.submodules.includes(path))
      listing = withSubmodule(listing, path, await listWith(scope, join(dir, readablePath(path))));
  }
  return listing;
}

function withSubmodule(outer: Listing, path: string, inner: Listing): Listing {
  const joined = (part: keyof Listing) => [...outer[part], ...inner[part].map((each) => `${path}/${each}`)];
  return {
    tracked: joined('tracked'),
    untracked: joined('untracked'),
    submodules: [...joined('submodules'), path],
    unreadableFolders: joined('unreadableFolders'),
  };
}

/** A folder that its repository ignores as a whole is a plain folder. */
async function isInRepository(git: Git, { isolation, baseCommit, dir }: WorkspaceRow): Promise<boolean> {
  if (isolation === 'worktree') return true;
  if (baseCommit === null && !existsSync(join(dir, '.git'))) return false;
  return git.ask('check-ignore', '--quiet', '.').then(
    (ignored) => ignored === null,
    () => false,
  );
}

/** The root of the repository that a workspace's folder is in, and the way from there. Null for a plain folder. */
export async function repositoryAround(
  scope: ProcessScope,
  workspace: WorkspaceRow,
): Promise<{ root: string; prefix: string } | null> {
  if (workspace.isolation === 'worktree') return { root: workspace.dir, prefix: '' };
  const git = new Git(scope, workspace.dir);
  if (!(await isInRepository(git, workspace))) return null;
  const [root = '', prefix = ''] = (await git.run('rev-parse', '--show-toplevel', '--show-prefix')).split(
    '\n',
  );
  return { root, prefix };
}

/**
 * Asks the folder's own repository, and each submodule's, so that every source of ignore rules counts as it does
 * for the owner. For a plain folder, `withoutRepository` stands in.
 */
export async function listFolder(
  scope: ProcessScope,
  workspace: WorkspaceRow,
  withoutRepository: Git,
): Promise<Listing> {
  const own = new Git(scope, workspace.dir);
  return listWith(scope, workspace.dir, (await isInRepository(own, workspace)) ? own : withoutRepository);
}
