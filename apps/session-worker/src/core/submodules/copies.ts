import { existsSync } from 'node:fs';
import { cp, link, mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import type { Git } from '../repositories/git.js';
import type { SubmoduleId } from './submodules.js';

/** Each checkout of a repository has its own copy of every submodule. */
export interface Checkout {
  dir: string;
  gitDir: string;
  commonDir: string;
}

/** What a clone leaves behind, and the owner's commits and checkouts rely on. */
const NOT_CLONED = ['config', 'hooks', 'info', 'lfs'];

/** Git would not read from a copy whose working folder is gone. */
const WITHOUT_ITS_FOLDER = '--upload-pack=git --work-tree=. upload-pack';

export async function checkoutOf(git: Git): Promise<Checkout> {
  const facts = await git.run(
    'rev-parse',
    '--path-format=absolute',
    '--git-dir',
    '--git-common-dir',
    '--show-cdup',
  );
  const [gitDir = '', commonDir = '', up = ''] = facts.split('\n');
  return { dir: resolve(git.dir, up), gitDir, commonDir };
}

export const isGitDir = (dir: string): boolean =>
  ['HEAD', 'objects'].every((name) => existsSync(join(dir, name)));

/** For a repository whose working folder may be gone. */
export const inGitDir = (git: Git, gitDir: string): Git =>
  git.at(gitDir).with({ GIT_DIR: gitDir, GIT_WORK_TREE: gitDir });

export const hasCommit = async (git: Git, commit: string): Promise<boolean> =>
  (await git.ask('rev-parse', '--quiet', '--verify', `${commit}^{commit}`)) !== null;

/** Where a checkout has, or would have, the submodule's repository. */
export function copyIn(checkout: Checkout, { name, path, parent }: SubmoduleId): string {
  const embedded = join(checkout.dir, path, '.git');
  if (isGitDir(embedded)) return embedded;
  return join(parent ? copyIn(checkout, parent) : checkout.gitDir, 'modules', name);
}

/** The git directories of a repository's linked worktrees. */
export async function worktreeGitDirs({ commonDir }: Checkout): Promise<string[]> {
  const parent = join(commonDir, 'worktrees');
  return (await readdir(parent).catch(() => [])).map((name) => join(parent, name));
}

/** The owner's copy comes first. Another worktree's has what a sub-agent's root has committed. */
export async function copyWithCommit(
  git: Git,
  owner: Checkout,
  submodule: SubmoduleId,
  commit: string,
): Promise<string | null> {
  const gitDirs = new Set([owner.gitDir, owner.commonDir, ...(await worktreeGitDirs(owner))]);
  for (const gitDir of gitDirs) {
    const copy = copyIn({ ...owner, gitDir }, submodule);
    if (isGitDir(copy) && (await hasCommit(inGitDir(git, copy), commit).catch(() => false))) return copy;
  }
  return null;
}

/** Objects never change, so they are linked where the disk allows it. */
export async function copyGitFiles(from: string, to: string, { force = true } = {}): Promise<void> {
  if (!existsSync(from)) return;
  const isLinked = async (source: string, target: string) =>
    /(^|\/)objects\/(pack|[0-9a-f]{2})\//.test(relative(from, source)) &&
    (await stat(source)).isFile() &&
    link(source, target).then(
      () => true,
      () => false,
    );
  await cp(from, to, {
    recursive: true,
    force,
    filter: async (source, target) => !(await isLinked(source, target)),
  });
}

/** A copy with the same branches, remotes, settings and hooks, and no working folder. It appears whole or not at all. */
export async function copyRepository(git: Git, from: string, to: string): Promise<void> {
  const draft = `${to}.draft`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(dirname(to), { recursive: true });
  const withRemotes = '--config=remote.origin.fetch=+refs/remotes/*:refs/remotes/*';
  await git.run(
    'clone',
    '--quiet',
    '--bare',
    '--template=',
    withRemotes,
    WITHOUT_ITS_FOLDER,
    '--',
    from,
    draft,
  );
  for (const name of NOT_CLONED) await copyGitFiles(join(from, name), join(draft, name));
  // Git exits with 5 if it is not set, so it is set first.
  for (const change of [
    ['core.worktree', '.'],
    ['--unset', 'core.worktree'],
  ])
    await git.run('config', '--file', join(draft, 'config'), ...change);
  await rename(draft, to);
}

/** The path is Reprise's own finding, and no URL from `.gitmodules`. */
export async function fetchFromCopy(git: Git, copy: string, refspecs: string[]): Promise<void> {
  const only = ['--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--update-shallow'];
  await git.run('fetch', '--quiet', ...only, WITHOUT_ITS_FOLDER, '--', copy, ...refspecs);
  const [gitDir = ''] = await git.ownFolders();
  await copyGitFiles(join(copy, 'lfs'), join(gitDir, 'lfs'), { force: false });
}

/** From a copy on this machine, or else from its remote, under the rules that git has for a submodule's URL. */
export async function obtainCommit(
  git: Git,
  owner: Checkout,
  submodule: SubmoduleId,
  commit: string,
): Promise<void> {
  if (await hasCommit(git, commit)) return;
  const copy = await copyWithCommit(git, owner, submodule, commit);
  if (copy !== null) return fetchFromCopy(git, copy, [commit]);
  const fetch = (...what: string[]) =>
    git.with({ GIT_PROTOCOL_FROM_USER: '0' }).run('fetch', '--quiet', '--no-recurse-submodules', ...what);
  await fetch();
  if (!(await hasCommit(git, commit))) await fetch('origin', commit);
}
