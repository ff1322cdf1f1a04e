import { chmodSync, chownSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { delegate, subagent } from '../support/crews.js';
import { script } from '../support/demo-agent.js';
import { commit, git } from '../support/git.js';
import { writeFiles } from '../support/sandbox.js';
import { sharedServices } from '../support/services.js';
import { turnIn, worktree } from '../support/worktree.js';

// Installing git-lfs sets its filter up for the whole system.
const reprise = sharedServices({ env: { GIT_CONFIG_NOSYSTEM: '1' } });

const FILES = { 'README.md': 'one\n', 'packages/app/index.js': 'app\n', 'packages/lib/index.js': 'lib\n' };

function cloneOf(origin: string, ...options: string[]): string {
  const folder = reprise.sandbox.folder();
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  git(folder, 'clone', ...options, `file://${origin}`, '.');
  return folder;
}

function clone(...options: string[]): string {
  const origin = reprise.repository(FILES);
  commit(origin, { 'README.md': 'two\n' });
  return cloneOf(origin, ...options);
}

const refusalAt = async (path: string) =>
  (await reprise.api.call('POST', '/workspaces', { body: { name: 'Job', path } })).body.detail;

describe('a layout', () => {
  const layouts: Record<string, () => string> = {
    'a bare repository': () => clone('--bare'),
    'a separate git directory': () => clone(`--separate-git-dir=${reprise.sandbox.folder()}/git`),
    'a shallow clone': () => clone('--depth=1'),
    'a partial clone': () => clone('--filter=blob:none', '--no-checkout'),
    'a sparse clone': () => clone('--sparse', '--filter=blob:none'),
    'a linked worktree'() {
      const folder = reprise.sandbox.folder();
      git(clone(), 'worktree', 'add', '-b', 'side', folder);
      return folder;
    },
    'SHA-256'() {
      const folder = reprise.sandbox.folder();
      git(folder, 'init', '--object-format=sha256');
      commit(folder, { ...FILES, 'README.md': 'two\n' });
      return folder;
    },
  };

  it.each(Object.keys(layouts))('such as %s gives a diff, a purge, a restore and a commit', async (name) => {
    const path = layouts[name]();
    const { workspace, branch, call, operate } = await worktree(reprise, undefined, { path });
    expect(workspace.read('README.md')).toBe('two\n');
    workspace.write('README.md', 'three\n');

    expect((await call('GET', '/changes')).body).toMatchObject({ items: [{ path: 'README.md' }] });
    expect(await operate('/purge')).toMatchObject({ status: 'purged' });
    await call('POST', '/restore');
    await workspace.until('ready');
    expect(await operate('/git/commit', { message: 'Work' })).toMatchObject({ status: 'done' });

    expect(git(path, 'show', '--format=', '--name-status', branch)).toBe('M\tREADME.md');
    expect((await call('GET', '/git')).body).toMatchObject({ uncommitted: 0, ahead: 1 });
  });

  it('with no checkout has none to merge into', async () => {
    const { workspace, operate } = await worktree(reprise, undefined, { path: clone('--bare') });
    commit(workspace.dir, { 'work.txt': '' });

    expect(await operate('/git/merge', { confirm: true })).toMatchObject({
      code: 'base_not_checked_out',
      detail: expect.stringContaining('is bare'),
    });
  });

  it('that gives no worktree is refused with what to do', async () => {
    const [repository, unborn] = [reprise.repository(), reprise.repository()];
    git(unborn, 'switch', '--orphan', 'fresh');

    expect(await refusalAt(join(repository, '.git'))).toContain('Give the checkout’s path');
    expect(await refusalAt(unborn)).toContain('has no commit yet');
  });

  it.runIf(process.getuid?.() === 0)(
    'that another user owns is refused with the way to trust it',
    async () => {
      const path = reprise.repository();
      chownSync(path, 12_345, 12_345);

      expect(await refusalAt(path)).toBe(
        `path: Git does not trust ${path}, because another user owns it. If you do, run \`git config --global --add safe.directory '${path}'\`.`,
      );
    },
  );

  it('whose files cannot be fetched says so', async () => {
    const origin = reprise.repository();
    const path = cloneOf(origin, '--filter=blob:none', '--no-checkout');
    rmSync(origin, { recursive: true });

    const { failure } = await (await reprise.workspace({ path })).until('failed');

    expect(failure?.error).toMatch(/^The repository is a partial clone/);
  });
});

describe('a branch in the way', () => {
  it('named reprise, on the remote or here, stops neither a workspace nor a sub-agent', async () => {
    const origin = reprise.repository();
    git(origin, 'branch', 'reprise');
    const path = cloneOf(origin);
    const { branch, operate } = await worktree(reprise, undefined, { path });
    expect(branch).toBe('reprise-sample');
    expect(await operate('/git/push')).toMatchObject({ status: 'done' });

    const inPlace = await reprise.workspace({ path: origin, isolation: 'none' });
    await inPlace.chat(script(delegate('Part', 'Done.'), 'Delegated.'));
    const { workspace } = await subagent(reprise, inPlace, 'Part');

    expect((await workspace.until('ready')).branch).toBe(`reprise-part-${workspace.id.slice(0, 8)}`);
    expect(git(workspace.dir, 'branch', '--show-current')).toBe((await workspace.view()).branch);
  });

  it('of a restore is named if it is checked out, and avoided if it took the name', async () => {
    const { repository, workspace, branch, call, operate } = await worktree(reprise);
    workspace.write('work.txt', 'kept');
    await operate('/purge');
    git(repository, 'switch', branch);
    await call('POST', '/restore');
    expect((await workspace.until('failed')).failure?.error).toMatch(
      `The branch is checked out in ${repository}.`,
    );

    git(repository, 'branch', '--move', `${branch}/mine`);
    await call('POST', '/retry');

    expect((await workspace.until('ready')).branch).toBe(`reprise-sample-${workspace.id.slice(0, 8)}`);
    expect(workspace.read('work.txt')).toBe('kept');
  });
});

describe('Git LFS', () => {
  function lfsRepository(): string {
    const repository = reprise.repository();
    git(repository, 'lfs', 'install', '--local');
    commit(repository, {
      '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n',
      'model.bin': 'weights',
    });
    return repository;
  }

  it('gives files their content, shows no change, and pushes new content', async () => {
    const path = lfsRepository();
    const origin = reprise.sandbox.folder();
    git(origin, 'init', '--bare');
    git(path, 'remote', 'add', 'origin', `file://${origin}`);
    const { workspace, branch, call, operate } = await worktree(reprise, undefined, { path });
    expect([workspace.read('model.bin'), (await workspace.view()).warnings]).toEqual(['weights', []]);
    expect((await call('GET', '/changes')).body.items).toEqual([]);

    workspace.write('model.bin', 'better weights');
    await operate('/git/commit', { message: 'Train' });
    await operate('/git/push');

    const oid = /sha256:(\w+)/.exec(git(origin, 'show', `${branch}:model.bin`))?.[1];
    expect(readdirSync(join(origin, 'lfs/objects'), { recursive: true }).join()).toContain(oid);
  });

  it('says when it is not set up, not installed, or lacks a file', async () => {
    const [unset, uninstalled, lacking] = [lfsRepository(), lfsRepository(), lfsRepository()];
    git(unset, 'lfs', 'uninstall', '--local');
    git(uninstalled, 'config', 'filter.lfs.process', 'PATH=/nowhere git-lfs filter-process');
    // `git status` would store the content again from the checkout's file.
    for (const name of ['.git/lfs/objects', 'model.bin']) rmSync(join(lacking, name), { recursive: true });

    const [first, second, third] = await Promise.all(
      [unset, uninstalled, lacking].map((path) => reprise.workspace({ path })),
    );

    expect((await first.until('ready')).warnings).toContainEqual(
      expect.stringContaining('such as model.bin, were checked out as pointers'),
    );
    expect((await second.until('failed')).failure?.error).toContain('finds no git-lfs');
    expect((await third.until('failed')).failure?.error).toMatch(/^Git LFS could not download model.bin/);
  });
});

describe('hooks in a folder that git does not track', () => {
  function withHooks(files: Record<string, string>): string {
    const repository = reprise.repository({ '.husky/pre-commit': 'echo Lint failed; exit 1\n' });
    writeFiles(repository, {
      ...files,
      '.husky/_/pre-commit': '#!/bin/sh\nsh "$(dirname "$0")/../pre-commit"\n',
    });
    chmodSync(join(repository, '.husky/_/pre-commit'), 0o755);
    git(repository, 'config', 'core.hooksPath', '.husky/_');
    return repository;
  }

  it('run if the folder is ignored, as husky’s is', async () => {
    const path = withHooks({ '.husky/_/.gitignore': '*\n' });
    const { workspace, operate } = await worktree(reprise, undefined, { path });
    workspace.write('work.txt');

    expect(await operate('/git/commit', { message: 'Work' })).toMatchObject({
      detail: expect.stringContaining('Lint failed'),
    });
    expect((await workspace.view()).warnings).toEqual([]);
  });

  it('are said not to run if it is not', async () => {
    const workspace = await reprise.workspace({ path: withHooks({}) });

    expect((await workspace.until('ready')).warnings).toContainEqual(
      expect.stringContaining('hooks will not run in this worktree, because it lacks .husky/_'),
    );
  });
});

it('tells the agent and the owner that the work is in a subfolder', async () => {
  const repository = reprise.repository(FILES);
  const { workspace } = await worktree(reprise, undefined, { path: join(repository, 'packages/app') });

  await turnIn(workspace);

  expect(await workspace.view()).toMatchObject({
    path: repository,
    subfolder: 'packages/app',
    warnings: [expect.stringContaining('the work is in packages/app')],
  });
  expect(JSON.stringify(workspace.journal.of('prompt'))).toContain(
    'opened this workspace on the folder \\"packages/app',
  );
});

it('warns of a base that is behind its fetched upstream, and of no other', async () => {
  const origin = reprise.repository();
  const path = cloneOf(origin);
  for (const text of ['one', 'two']) commit(origin, { 'news.txt': text });
  const warningsFrom = async (baseBranch?: string) =>
    (await (await reprise.workspace({ path, baseBranch })).until('ready')).warnings;
  expect(await warningsFrom()).toEqual([]);

  git(path, 'fetch');

  expect(await warningsFrom()).toEqual([expect.stringContaining('main was 2 commits behind origin/main')]);
  expect(await warningsFrom('origin/main')).toEqual([]);
});
