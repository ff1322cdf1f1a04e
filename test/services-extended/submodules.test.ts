import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { claim } from '../support/demo-agent.js';
import { addHook, addOrigin, commit, git, initRepository } from '../support/git.js';
import { remove } from '../support/removal.js';
import { writeFiles } from '../support/sandbox.js';
import { sharedServices } from '../support/services.js';
import { addSubmodule, ALLOW_PATHS, nestedRepository, submodulesIn } from '../support/submodules.js';
import { worktree } from '../support/worktree.js';

const reprise = sharedServices();
const head = (dir: string) => git(dir, 'rev-parse', 'HEAD');
const keptIn = (dir: string) =>
  git(dir, 'for-each-ref', '--format=%(objectname)', 'refs/heads/reprise-*').split('\n').sort();

async function nestedWorktree() {
  const { repository, remotes } = nestedRepository(reprise);
  const made = await worktree(reprise, undefined, { path: repository });
  return { ...made, repository, remotes, own: submodulesIn(repository), ...submodulesIn(made.workspace.dir) };
}

/** A clone whose owner has populated no submodule. */
function cloneOf(repository: string): string {
  const clone = reprise.sandbox.folder();
  git(clone, 'clone', repository, '.');
  return clone;
}

describe('a new worktree', () => {
  it('gets nested submodules from the owner’s copies, with their remotes and an unpushed commit', async () => {
    const { repository, remotes } = nestedRepository(reprise);
    const own = submodulesIn(repository);
    const unpushed = commit(own.lib, { 'lib.txt': 'only here\n' });
    commit(repository, {});
    for (const remote of Object.values(remotes)) rmSync(remote, { recursive: true });

    const { workspace } = await worktree(reprise, undefined, { path: repository });

    const { lib } = submodulesIn(workspace.dir);
    expect((await workspace.view()).warnings).toEqual([]);
    expect([workspace.read('vendor/lib/lib.txt'), workspace.read('vendor/lib/inner/deep.txt')]).toEqual([
      'only here\n',
      'deep\n',
    ]);
    expect(git(lib, 'remote', 'get-url', 'origin')).toBe(remotes.lib);
    expect(git(lib, 'rev-list', 'HEAD', '--not', '--remotes')).toBe(unpushed);
    expect([workspace.dir, repository].map((dir) => git(dir, 'status', '--porcelain'))).toEqual(['', '']);
  });

  it('clones one that the owner lacks only where git allows its URL, and otherwise says why it is empty', async () => {
    const path = cloneOf(nestedRepository(reprise).repository);

    const refused = await worktree(reprise, undefined, { path });

    expect((await refused.workspace.view()).warnings).toEqual([
      expect.stringMatching(/^The submodule vendor\/lib is empty.*transport 'file' not allowed/),
    ]);
    expect(readdirSync(submodulesIn(refused.workspace.dir).lib)).toEqual([]);
    expect((await refused.call('GET', '/git')).body.uncommitted).toBe(0);

    const { HOME } = reprise.sandbox.env;
    writeFiles(HOME, { '.gitconfig': '[protocol "file"]\nallow = always\n' });
    const { workspace } = await worktree(reprise, undefined, { path }).finally(() =>
      rmSync(join(HOME, '.gitconfig')),
    );

    expect((await workspace.view()).warnings).toEqual([]);
    expect(workspace.read('vendor/lib/inner/deep.txt')).toBe('deep\n');
    expect(readFileSync(join(path, '.git/config'), 'utf8')).not.toContain('submodule');
  });

  it('leaves one empty whose commit is nowhere', async () => {
    const repository = reprise.repository();
    addSubmodule(repository, reprise.repository(), 'lib');
    git(repository, 'update-index', '--cacheinfo', `160000,${'1'.repeat(40)},lib`);
    git(repository, 'commit', '--message', 'Record a lost commit');

    const { workspace } = await worktree(reprise, undefined, { path: repository });

    expect((await workspace.view()).warnings).toContainEqual(
      expect.stringMatching(/^The submodule lib is empty.*transport 'file' not allowed/),
    );
    expect([readdirSync(join(workspace.dir, 'lib')), git(workspace.dir, 'status', '--porcelain')]).toEqual([
      [],
      '',
    ]);
  });
});

it('shows and counts the files inside submodules, also where git is told to ignore them', async () => {
  const { repository, workspace, call, lib, inner } = await nestedWorktree();
  git(repository, 'config', 'submodule.vendor/lib.ignore', 'all');
  const paths = async (query = '') =>
    (await call('GET', `/changes${query}`)).body.items.map(({ path }) => path);
  writeFiles(lib, { 'lib.txt': 'two\n', 'new.txt': 'new\n' });
  writeFiles(inner, { 'deep.txt': 'deeper\n' });
  const files = ['vendor/lib/lib.txt', 'vendor/lib/new.txt', 'vendor/lib/inner/deep.txt'];

  expect([await paths(), await paths('?only=uncommitted')]).toEqual([files, files]);
  expect((await call('GET', '/git')).body.uncommitted).toBe(3);
  expect((await call('GET', '/changes/patch?path=vendor/lib/inner/deep.txt')).body).toMatchObject({
    summary: '1\t1\tvendor/lib/inner/deep.txt',
    patch: expect.stringMatching(/^diff --git a\/vendor\/lib\/inner\/deep.txt [^]*-deep\n\+deeper$/),
  });
  expect((await call('GET', '/changes/patch?path=vendor')).body.patch.match(/^\+\w+/gm)).toEqual([
    '+two',
    '+new',
    '+deeper',
  ]);

  git(repository, 'config', '--unset', 'submodule.vendor/lib.ignore');
  for (const dir of [inner, lib, workspace.dir]) commit(dir, {});

  expect(await paths('?only=uncommitted')).toEqual([]);
  expect((await paths()).sort()).toEqual([...files, 'vendor/lib', 'vendor/lib/inner'].sort());
  expect((await call('GET', '/changes/patch?path=vendor/lib')).body.patch.match(/^\+\w.*/gm)).toEqual([
    `+Subproject commit ${head(lib)}`,
  ]);
});

it('holds a protected path inside a submodule, even if the change is committed there', async () => {
  const identity = '-c user.name=Agent -c user.email=agent@example.com';
  const command = `cd vendor/lib && echo x > lib.txt && cd inner && echo x > deep.txt && git ${identity} commit -am Hide`;
  const loop = await reprise.loop(
    { work: [[{ do: 'run', command }, claim()]] },
    { path: nestedRepository(reprise).repository, protectedPaths: ['vendor/lib/inner/*.txt'] },
  );

  await loop.startOn(['Work'], { limits: { maxIterations: 1 } });
  await loop.until('blocked');

  expect((await loop.events('ChecksFinished')).at(-1)).toMatchObject({
    protectedChanges: ['vendor/lib/inner/deep.txt'],
  });
  expect(await loop.events('TaskReopened')).toMatchObject([{ cause: 'protected_changed' }]);
});

describe('delivery', () => {
  it('carries work in nested submodules through a commit, a push and a local merge', async () => {
    const { repository, remotes, workspace, branch, operate, own, lib, inner } = await nestedWorktree();
    const remote = addOrigin(repository, reprise.sandbox.folder());
    git(repository, 'config', 'submodule.vendor/lib.ignore', 'dirty');
    writeFiles(inner, { 'deep.txt': '<<<<<<< ours\n' });
    expect(await operate('/git/commit', { message: 'Go deeper' })).toMatchObject({
      code: 'conflict_markers',
      files: ['vendor/lib/inner/deep.txt'],
    });
    expect(await operate('/git/merge', { confirm: true })).toMatchObject({ code: 'uncommitted_changes' });
    writeFiles(inner, { 'deep.txt': 'deeper\n' });

    expect(await operate('/git/commit', { message: 'Go deeper' })).toMatchObject({
      status: 'done',
      files: [],
    });

    expect(git(workspace.dir, 'status', '--porcelain', '--ignore-submodules=none')).toBe('');
    expect([inner, lib, workspace.dir].map((dir) => git(dir, 'log', '-1', '--format=%s, %an'))).toEqual(
      Array(3).fill('Go deeper, Test'),
    );

    addHook(remotes.lib, 'pre-receive', 'echo Read only >&2; exit 1');
    expect(await operate('/git/push')).toMatchObject({
      code: 'submodule_not_pushed',
      detail: expect.stringMatching(
        /submodule vendor\/lib that[^]*Read only[^]*Already pushed: vendor\/lib\/inner/,
      ),
    });
    expect(git(remote, 'branch', '--list', branch)).toBe('');
    addHook(remotes.lib, 'pre-receive', 'exit 0');

    expect(await operate('/git/push')).toMatchObject({ status: 'done', files: ['vendor/lib'] });
    expect([remotes.inner, remotes.lib, remote].map((dir) => git(dir, 'rev-parse', branch))).toEqual(
      [inner, lib, workspace.dir].map(head),
    );

    expect(await operate('/git/merge', { confirm: true })).toMatchObject({ detail: 'Merged into main.' });
    expect(readFileSync(join(own.inner, 'deep.txt'), 'utf8')).toBe('deeper\n');
    expect(git(repository, 'status', '--porcelain', '--ignore-submodules=none')).toBe('');
  });

  it('says what a commit left, and where a submodule’s hook stopped it', async () => {
    const { repository } = nestedRepository(reprise);
    const hook = join(repository, '.git/modules/vendor/lib/hooks/pre-commit');
    writeFileSync(hook, '#!/bin/sh\n! grep -q TODO lib.txt\n', { mode: 0o755 });
    git(repository, 'update-index', '--add', '--cacheinfo', `160000,${head(repository)},unnamed`);
    git(repository, 'commit', '--message', 'Record a repository that .gitmodules does not name');
    const { workspace, operate } = await worktree(reprise, undefined, { path: repository });
    expect((await workspace.view()).warnings).toContainEqual(expect.stringContaining('unnamed is empty'));
    writeFiles(workspace.dir, {
      'vendor/lib/lib.txt': 'TODO',
      'vendor/lib/inner/deep.txt': 'done',
      'unnamed/file': 'unseen by git',
    });

    expect(await operate('/git/commit', { message: 'Work' })).toMatchObject({
      code: 'git_failed',
      detail: expect.stringMatching(
        /^The changes in vendor\/lib\/inner were committed there.* In the submodule vendor\/lib, git commit/,
      ),
    });

    workspace.write('vendor/lib/lib.txt', 'done');
    expect(await operate('/git/commit', { message: 'Work' })).toMatchObject({
      detail: expect.stringContaining('still have uncommitted changes'),
      files: ['unnamed/'],
    });
  });

  it('has submodules follow an update from the base, so that no commit takes it back', async () => {
    const { repository, workspace, operate, own } = await nestedWorktree();
    commit(own.inner, { 'deep.txt': 'the base’s\n' });
    commit(own.lib, {});
    addSubmodule(repository, reprise.repository({ 'new.txt': 'new\n' }), 'added');

    expect(await operate('/git/update')).toMatchObject({ detail: 'Updated from the base branch.' });

    expect(['vendor/lib/inner/deep.txt', 'added/new.txt'].map((path) => workspace.read(path))).toEqual([
      'the base’s\n',
      'new\n',
    ]);
    expect(git(workspace.dir, 'status', '--porcelain')).toBe('');

    git(repository, 'rm', 'added');
    commit(repository, {});
    expect((await operate('/git/update')).detail).toContain('added is no longer a submodule');
  });
});

describe('removal', () => {
  it('by purge keeps a submodule’s commits, branch and stash for the restore and for the branch', async () => {
    const { workspace, operate, own, lib, inner } = await nestedWorktree();
    const deep = commit(inner, { 'deep.txt': 'committed\n' });
    git(lib, 'checkout', '-b', 'topic');
    const recorded = commit(lib, {});
    commit(workspace.dir, {});
    const unrecorded = commit(lib, { 'more.txt': 'more\n' });
    writeFiles(lib, { 'lib.txt': 'stashed\n' });
    git(lib, 'stash');
    writeFiles(inner, { 'deep.txt': 'uncommitted\n' });

    expect(await operate('/purge', {})).toMatchObject({ status: 'purged' });

    expect(existsSync(workspace.dir)).toBe(false);
    expect(keptIn(own.inner)).toEqual([deep]);
    expect(git(own.lib, 'branch', '--contains', recorded)).toMatch(/reprise-/);

    await operate('/restore');
    expect(await workspace.until('ready')).toMatchObject({ warnings: [] });

    expect([head(lib), head(inner), git(lib, 'branch', '--show-current')]).toEqual([
      unrecorded,
      deep,
      'topic',
    ]);
    expect([lib, inner].map((dir) => git(dir, 'status', '--porcelain'))).toEqual([' M inner', ' M deep.txt']);
    git(lib, 'stash', 'pop');
    expect(workspace.read('vendor/lib/lib.txt')).toBe('stashed\n');
  });

  it('by purge asks about what a restore would not bring back', async () => {
    const { workspace, operate, lib } = await nestedWorktree();
    commit(lib, { '.gitignore': '*.log\n' });
    writeFiles(workspace.dir, { 'vendor/lib/build.log': 'ignored', 'unnamed/file': '' });
    initRepository(join(workspace.dir, 'unnamed'), {});
    commit(workspace.dir, {});
    git(workspace.dir, ...ALLOW_PATHS, 'submodule', 'add', reprise.repository(), 'staged');

    const { code, files } = await operate('/purge', {});

    expect([code, files.sort()]).toEqual(['unsaved_files', ['staged/', 'unnamed/', 'vendor/lib/build.log']]);
  });

  it('and restore fill a submodule that could not be populated before', async () => {
    const path = cloneOf(nestedRepository(reprise).repository);
    const { workspace, operate } = await worktree(reprise, undefined, { path });
    workspace.write('vendor/lib/stray', 'unseen by git');
    expect(await operate('/purge', {})).toMatchObject({ code: 'unsaved_files' });
    await operate('/purge', { force: true });
    await workspace.until('purged');
    git(path, ...ALLOW_PATHS, 'submodule', 'update', '--init', '--recursive');

    await operate('/restore');

    expect(await workspace.until('ready')).toMatchObject({ warnings: [] });
    expect([
      workspace.read('vendor/lib/inner/deep.txt'),
      git(workspace.dir, 'status', '--porcelain'),
    ]).toEqual(['deep\n', '']);
  });

  it('by delete gives each commit and stash a branch in the owner’s copy, though the folder is gone', async () => {
    const { repository, workspace, own, lib } = await nestedWorktree();
    const start = head(lib);
    const left = commit(lib, { 'left.txt': 'on no branch\n' });
    git(lib, 'checkout', start);
    const stashes = ['older', 'newer'].map((text) => {
      writeFiles(lib, { 'lib.txt': text });
      git(lib, 'stash');
      return git(lib, 'rev-parse', 'stash');
    });
    rmSync(workspace.dir, { recursive: true });

    await remove(workspace, '&deleteBranch=true');

    git(own.lib, 'gc', '--prune=now');
    expect([keptIn(own.lib), keptIn(own.inner)]).toEqual([[left, ...stashes].sort(), ['']]);
    expect([head(own.lib), git(own.lib, 'stash', 'list'), git(repository, 'status', '--porcelain')]).toEqual([
      start,
      '',
      '',
    ]);
  });

  it('leaves the commits of a kept branch where git finds them, if the owner had no copy', async () => {
    const path = cloneOf(nestedRepository(reprise).repository);
    const recipe = { setup: `git ${ALLOW_PATHS.join(' ')} submodule update --init --recursive` };
    const { workspace, branch } = await worktree(reprise, undefined, { path, ...recipe });
    expect((await workspace.view()).warnings).toEqual([]);
    const { lib, inner } = submodulesIn(workspace.dir);
    commit(inner, { 'deep.txt': 'kept\n' });
    for (const dir of [lib, workspace.dir]) commit(dir, {});

    expect(await remove(workspace)).toMatchObject({ keptBranch: true });

    git(path, 'checkout', branch);
    git(path, 'submodule', 'update', '--init', '--recursive');
    expect(readFileSync(join(submodulesIn(path).inner, 'deep.txt'), 'utf8')).toBe('kept\n');
  });
});
