import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commit, git } from '../support/git.js';
import { writeFiles } from '../support/sandbox.js';
import { sharedServices } from '../support/services.js';
import { ALLOW_PATHS } from '../support/submodules.js';
import { contentsOf, turnIn, worktree } from '../support/worktree.js';

const reprise = sharedServices();

const write = (path: string, text = path) => ({ do: 'write', path, text }) as const;

describe.concurrent('a rewind', () => {
  it('to before a turn keeps what the owner edited since the turn before, which is not that turn’s', async () => {
    const { workspace, operate, call } = await worktree(reprise);
    await turnIn(workspace, write('first'));
    writeFiles(workspace.dir, { 'README.md': 'by hand', mine: 'by hand' });
    const byHand = contentsOf(workspace.dir);
    const turnId = await turnIn(workspace, write('second'));

    expect((await call('GET', `/changes?turnId=${turnId}`)).body.items).toMatchObject([{ path: 'second' }]);
    await operate('/rewind', { turnId, to: 'before' });
    expect(contentsOf(workspace.dir)).toEqual(byHand);
  });

  it('is undone over later work only once the owner has seen it, and a redo is called one', async () => {
    const { workspace, operate } = await worktree(reprise);
    const turnId = await turnIn(workspace, write('first'));
    await operate('/rewind', { turnId, to: 'before' });
    await turnIn(workspace, write('later'));
    workspace.write('mine');
    const later = contentsOf(workspace.dir);

    expect(await operate('/rewind/undo')).toMatchObject({ code: 'later_work', files: ['later', 'mine'] });
    expect(contentsOf(workspace.dir)).toEqual(later);
    expect(await operate('/rewind/undo', { force: true })).toMatchObject({ detail: 'The rewind is undone.' });
    expect([workspace.read('first'), workspace.read('later')]).toEqual(['first', undefined]);
    expect(await workspace.view()).toMatchObject({ undoWouldRedo: true });

    expect(await operate('/rewind/undo')).toMatchObject({ detail: 'The rewind is redone.' });
    expect(contentsOf(workspace.dir)).toEqual(later);
    expect(await workspace.view()).toMatchObject({ undoWouldRedo: false });
  });

  it('spares what git ignores from any source, and says which files it left', async () => {
    const { repository, workspace, operate } = await worktree(reprise);
    const turnId = await turnIn(workspace, write('notes.own', 'saved'));
    const rules = join(reprise.sandbox.folder({ rules: '*.own\n' }), 'rules');
    git(repository, 'config', 'core.excludesFile', rules);
    writeFiles(workspace.dir, { 'notes.own': 'edited', 'new.own': 'mine' });
    const before = contentsOf(workspace.dir);

    expect(await operate('/rewind', { turnId })).toMatchObject({
      detail: 'The files are rewound, except for these files, which are ignored or could not be changed:',
      files: ['notes.own'],
    });
    expect(contentsOf(workspace.dir)).toEqual(before);
  });
});

const addLibrary = (dir: string) =>
  git(dir, ...ALLOW_PATHS, 'submodule', 'add', reprise.repository({ code: 'library' }), 'lib');

it('leaves the files of a submodule that was not populated at the turn that it rewinds to', async () => {
  const { workspace, operate } = await worktree(reprise);
  const turnId = await turnIn(workspace);
  addLibrary(workspace.dir);

  await operate('/rewind', { turnId });

  expect([workspace.read('.gitmodules'), workspace.read('lib/code')]).toEqual([undefined, 'library']);
});

it('keeps what the owner edited after a failed setup from its retry, but not that setup’s own output', async () => {
  const setup =
    'test -e fixed && state=whole || state=half; echo $state | tee edited > output; test -e fixed';
  const workspace = await reprise.workspace({ path: reprise.repository(), setup });
  await workspace.until('failed');
  writeFiles(workspace.dir, { edited: 'by hand', fixed: '' });

  await reprise.api.post(`${workspace.path}/retry`);
  await workspace.until('ready');

  expect([workspace.read('edited'), workspace.read('output')]).toEqual(['by hand', 'whole\n']);
});

describe.concurrent('a purge', () => {
  function diverge(dir: string) {
    git(dir, 'branch', 'other');
    commit(dir, { 'README.md': 'ours' });
    git(dir, 'switch', 'other');
    commit(dir, { 'README.md': 'theirs' });
    git(dir, 'switch', '-');
  }
  const conflicting = (command: string) => (dir: string) => {
    diverge(dir);
    expect(() => git(dir, command, 'other')).toThrow('CONFLICT');
  };
  function stageAndEdit(dir: string) {
    writeFiles(dir, { draft: 'staged' });
    git(dir, 'add', 'draft');
    writeFiles(dir, { draft: 'edited since' });
  }

  it.each([
    ['A merge is under way', conflicting('merge')],
    ['A rebase is under way', conflicting('rebase')],
    ['A cherry-pick is under way', conflicting('cherry-pick')],
    ['The folder is on the branch other', (dir) => git(dir, 'switch', '--create', 'other')],
    ['The submodule lib is not committed yet', addLibrary],
    ['The staged version of draft', stageAndEdit],
  ])('asks first, and says “%s”', async (sentence, arrange) => {
    const { workspace, call } = await worktree(reprise);
    arrange(workspace.dir);

    expect((await call('POST', '/purge')).body).toMatchObject({
      code: 'unsaved_files',
      detail: expect.stringContaining(sentence),
    });
    expect(await workspace.view()).toMatchObject({ status: 'ready' });
  });

  it.each([
    ['ready', ''],
    ['failed', '; test -f README.md -a ! -f mine'],
  ])('and restore keep an edit and a deletion from a setup that ends %s', async (status, more) => {
    const setup = `echo generated | tee lock > gone${more}`;
    const { workspace, call } = await worktree(reprise, { 'README.md': '', lock: '', gone: '' }, { setup });
    writeFiles(workspace.dir, { lock: 'edited', mine: '' });
    rmSync(join(workspace.dir, 'gone'));
    const files = contentsOf(workspace.dir);

    await call('POST', '/purge');
    await workspace.until('purged');
    await call('POST', '/restore');
    await workspace.until(status);

    expect(contentsOf(workspace.dir)).toEqual(files);
  });
});
