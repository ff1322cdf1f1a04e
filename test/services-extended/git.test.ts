import { existsSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addHook, addOrigin, commit, git } from '../support/git.js';
import { writeFiles } from '../support/sandbox.js';
import { sharedServices } from '../support/services.js';
import { until } from '../support/until.js';
import { AWKWARD_NAMES, busyCheckout, contentsOf, turnIn, worktree } from '../support/worktree.js';

const reprise = sharedServices();
const LINES = Array.from({ length: 20 }, (_, index) => `line ${index}\n`).join('');
const search = (query: Record<string, string>) => `?${new URLSearchParams(query).toString()}`;

const addRemote = (repository: string) => addOrigin(repository, reprise.sandbox.folder());

describe.concurrent('changes', () => {
  it('are listed for the branch, for what is uncommitted and for one turn', async () => {
    const { workspace, call } = await worktree(reprise, { moved: LINES, edited: 'one\n', touched: 'same\n' });
    commit(workspace.dir, { committed: 'a\nb\n' });
    renameSync(join(workspace.dir, 'moved'), join(workspace.dir, 'new name'));
    writeFiles(workspace.dir, { touched: 'same\n', binary: '\0\u0001', huge: 'a line\n'.repeat(3_000_000) });
    await turnIn(workspace);
    const turnId = await turnIn(workspace, { do: 'write', path: 'edited', text: 'two\n' });
    const edited = { path: 'edited', oldPath: null, status: 'modified', lines: { added: 1, removed: 1 } };

    expect((await call('GET', '/changes')).body).toEqual({
      total: 5,
      items: [
        { path: 'binary', oldPath: null, status: 'added', lines: null },
        { path: 'committed', oldPath: null, status: 'added', lines: { added: 2, removed: 0 } },
        edited,
        { path: 'huge', oldPath: null, status: 'added', lines: null },
        { path: 'new name', oldPath: 'moved', status: 'renamed', lines: { added: 0, removed: 0 } },
      ],
    });
    expect((await call('GET', '/changes?only=uncommitted')).body.total).toBe(4);
    expect((await call('GET', `/changes?turnId=${turnId}`)).body.items).toEqual([edited]);
    expect((await call('GET', `/changes/patch?turnId=${turnId}&path=edited`)).body.patch).toMatch(
      /-one\n\+two$/,
    );
    expect((await call('GET', '/changes/patch?path=huge')).body).toMatchObject({ nextOffset: null });
  });

  it('treat names as data, and read nothing outside the workspace', async () => {
    const { workspace, call, operate, branch } = await worktree(reprise, undefined, {
      name: '--force "Größe" $(id)',
    });
    const outside = reprise.sandbox.folder({ secret: 'TOP SECRET' });
    writeFiles(
      workspace.dir,
      Object.fromEntries(AWKWARD_NAMES.map((name, index) => [name, `content ${index}\n`])),
    );
    symlinkSync(outside, join(workspace.dir, 'door'));
    symlinkSync(join(outside, 'secret'), join(workspace.dir, 'window'));

    expect((await call('GET', '/changes')).body.items.map(({ path }) => path).sort()).toEqual(
      [...AWKWARD_NAMES, 'door', 'window'].sort(),
    );
    for (const [index, path] of AWKWARD_NAMES.entries())
      expect(
        (await call('GET', `/changes/patch${search({ path })}`)).body.patch.match(/^\+content.*/gm),
        path,
      ).toEqual([`+content ${index}`]);
    expect((await call('GET', `/files${search({ q: 'GRÖßE' })}`)).body.items).toEqual(['größe/日本語.md']);
    for (const path of ['door/secret', 'window', `${outside}/secret`, `../../..${outside}/secret`, '.git'])
      for (const query of [{ path }, { path: 'door', oldPath: path }])
        expect(JSON.stringify((await call('GET', `/changes/patch${search(query)}`)).body)).not.toContain(
          'TOP SECRET',
        );
    expect((await call('GET', '/files?q=secret')).body.items).toEqual([]);

    const message = '--amend "$(touch x)" é\n\n# Not a comment';
    await operate('/git/commit', { message });
    expect(git(workspace.dir, 'log', '-1', '--format=%B', `refs/heads/${branch}`).trim()).toBe(message);
  });

  it('of another workspace’s turn are not found', async () => {
    const [own, other] = await Promise.all([worktree(reprise), worktree(reprise)]);
    const turnId = await turnIn(other.workspace);

    for (const answer of [
      await own.call('GET', `/changes?turnId=${turnId}`),
      await own.call('POST', '/rewind', { turnId }),
    ])
      expect(answer.body).toMatchObject({ code: 'checkpoint_not_found' });
  });
});

describe.concurrent('a branch', () => {
  it('is committed through the owner’s hooks and pushed, and the checkout is never touched', async () => {
    const { repository, workspace, branch, call, operate } = await worktree(reprise);
    expect(await operate('/git/commit', { message: 'Nothing' })).toMatchObject({ code: 'nothing_to_commit' });
    expect(await operate('/git/push')).toMatchObject({ code: 'remote_missing' });
    const remote = addRemote(repository);
    const checkout = busyCheckout(repository);
    const before = checkout();
    addHook(repository, 'pre-commit', '! grep -q TODO work || { echo "No TODO, please" >&2; exit 1; }');
    workspace.write('work', 'TODO');
    expect(await operate('/git/commit', { message: 'Add work' })).toMatchObject({
      code: 'git_failed',
      detail: expect.stringContaining('No TODO, please'),
    });
    workspace.write('work', 'done');
    expect((await call('GET', '/git')).body).toMatchObject({
      branch,
      uncommitted: 1,
      ahead: 0,
      remote: 'origin',
      unpushed: null,
    });

    expect(await operate('/git/commit', { message: 'Add work' })).toMatchObject({ status: 'done' });
    expect(await operate('/git/push')).toMatchObject({ status: 'done' });

    expect(git(remote, 'show', `${branch}:work`)).toBe('done');
    expect((await call('GET', '/git')).body).toMatchObject({
      uncommitted: 0,
      ahead: 1,
      behind: 0,
      unpushed: 0,
    });
    expect(checkout()).toEqual(before);

    renameSync(join(workspace.dir, 'work'), join(workspace.dir, 'moved'));
    expect((await call('GET', '/git')).body).toMatchObject({ uncommitted: 1 });
  });

  it('is updated from its base and that base’s upstream, and a conflict changes nothing and goes to the agent', async () => {
    const { repository, workspace, call, operate } = await worktree(reprise);
    const colleague = reprise.sandbox.folder();
    git(colleague, 'clone', addRemote(repository), '.');
    commit(colleague, { theirs: 'pushed' });
    git(colleague, 'push');
    commit(repository, { local: 'not pushed' });
    commit(workspace.dir, { shared: 'ours' });

    expect(await operate('/git/update')).toMatchObject({ status: 'done' });
    expect([
      workspace.read('theirs'),
      workspace.read('local'),
      existsSync(join(repository, 'theirs')),
    ]).toEqual(['pushed', 'not pushed', false]);
    expect((await call('GET', '/changes')).body.items).toMatchObject([{ path: 'shared' }]);

    commit(repository, { shared: 'the base’s' });
    const files = contentsOf(workspace.dir);
    expect(await operate('/git/update')).toMatchObject({ code: 'merge_conflict', files: ['shared'] });
    expect([contentsOf(workspace.dir), git(workspace.dir, 'status', '--porcelain')]).toEqual([files, '']);
    await call('POST', '/git/hand-over');
    await until(() =>
      expect(workspace.journal.of('prompt')).toMatchObject([
        { text: expect.stringMatching(/main[^]*shared[^]*Resolve each conflict/) },
      ]),
    );
  });

  it('is merged locally only when confirmed, committed, and into a clean checkout of its base', async () => {
    const { repository, workspace, operate } = await worktree(reprise);
    const merge = () => operate('/git/merge', { confirm: true });
    expect(await operate('/git/merge')).toMatchObject({
      code: 'invalid_request',
      detail: expect.stringContaining('confirm'),
    });
    expect(await merge()).toMatchObject({ code: 'nothing_to_merge' });
    workspace.write('work', 'done');
    expect(await merge()).toMatchObject({ code: 'uncommitted_changes' });
    const tip = commit(workspace.dir, {});
    writeFileSync(join(repository, 'README.md'), 'Half written');
    expect(await merge()).toMatchObject({ code: 'checkout_dirty' });
    git(repository, 'checkout', '--force', '-b', 'elsewhere');
    expect(await merge()).toMatchObject({ code: 'base_not_checked_out' });
    git(repository, 'checkout', 'main');

    expect(await merge()).toMatchObject({ status: 'done', detail: 'Merged into main.' });

    expect([git(repository, 'rev-parse', 'main'), git(repository, 'status', '--porcelain')]).toEqual([
      tip,
      '',
    ]);
  });

  it('is not merged over an ignored file of the owner’s', async () => {
    const { repository, workspace, operate } = await worktree(reprise);
    commit(workspace.dir, { '.env': 'the agent’s' });
    commit(repository, { '.gitignore': '.env\n' });
    writeFiles(repository, { '.env': 'the owner’s' });
    const before = contentsOf(repository);

    expect(await operate('/git/merge', { confirm: true })).toMatchObject({
      code: 'ignored_files_in_the_way',
      files: ['.env'],
    });

    expect(contentsOf(repository)).toEqual(before);
  });

  it('that began on a detached HEAD, or was left, gets a clear message', async () => {
    const repository = reprise.repository();
    git(repository, 'checkout', '--detach');
    const workspace = await reprise.workspace({ path: repository });
    await workspace.until('ready');
    const post = async (path: string, body?: object) =>
      (await reprise.api.call('POST', `${workspace.path}/git/${path}`, { body })).body;
    workspace.write('work');
    git(workspace.dir, 'checkout', '--detach');

    expect(await reprise.api.get(`${workspace.path}/git`)).toMatchObject({
      branch: null,
      uncommitted: 1,
      ahead: null,
    });
    expect(await reprise.api.get(`${workspace.path}/changes`)).toMatchObject({ total: 1 });
    expect(await post('update')).toMatchObject({ code: 'base_missing' });
    expect(await post('commit', { message: 'Work' })).toMatchObject({
      code: 'branch_not_checked_out',
      detail: expect.stringContaining('detached HEAD'),
    });
  });

  it('with no commit yet is worked on in place, and gets its first', async () => {
    const path = reprise.sandbox.folder();
    git(path, 'init', '--initial-branch', 'main');
    git(path, 'config', 'user.name', 'Test');
    git(path, 'config', 'user.email', 'test@example.com');
    await expect(reprise.workspace({ path })).rejects.toThrow('has no commit yet');
    const [workspace, plain] = await Promise.all([
      reprise.workspace({ path, isolation: 'none' }),
      reprise.workspace(),
    ]);
    await Promise.all([workspace.until('ready'), plain.until('ready')]);
    workspace.write('first', 'file\n');
    expect(await reprise.api.get(`${workspace.path}/changes`)).toMatchObject({
      items: [{ path: 'first', status: 'added' }],
    });
    expect(await reprise.api.get(`${workspace.path}/git`)).toMatchObject({ branch: 'main', uncommitted: 1 });

    await reprise.api.post(`${workspace.path}/git/commit`, { message: 'Begin' });

    await until(() => expect(git(path, 'log', '--format=%s')).toBe('Begin'));
    expect(await reprise.api.get(`${workspace.path}/changes?only=uncommitted`)).toMatchObject({ total: 0 });
    expect((await reprise.api.call('GET', `${plain.path}/git`)).body).toMatchObject({
      code: 'not_a_repository',
    });
  });
});

it('readies twenty workspaces that are created at once on one repository', async () => {
  const path = reprise.repository();
  const workspaces = await Promise.all(Array.from({ length: 20 }, () => reprise.workspace({ path })));

  const views = await Promise.all(workspaces.map((workspace) => workspace.until('ready')));

  expect(new Set(views.map(({ branch }) => branch)).size).toBe(20);
  expect(git(path, 'worktree', 'list').split('\n')).toHaveLength(21);
});
