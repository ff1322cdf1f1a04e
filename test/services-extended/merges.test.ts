import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { gate } from '../support/gate.js';
import { addHook, addOrigin, commit, git } from '../support/git.js';
import { writeFiles } from '../support/sandbox.js';
import { sharedServices } from '../support/services.js';
import { until } from '../support/until.js';
import { contentsOf, worktree } from '../support/worktree.js';

const reprise = sharedServices();
const CONFIRM = { confirm: true };

const stateOf = (dir: string) => ({
  head: git(dir, 'rev-parse', 'HEAD'),
  status: git(dir, 'status', '--porcelain'),
  files: contentsOf(dir),
});

function teammateOf(repository: string): string {
  const clone = reprise.sandbox.folder();
  git(clone, 'clone', addOrigin(repository, reprise.sandbox.folder()), '.');
  return clone;
}

function pushFrom(clone: string, files: Record<string, string>): void {
  commit(clone, files);
  git(clone, 'push');
}

describe.concurrent('a local merge', () => {
  it('names the setting that forbids a merge commit', async () => {
    const { repository, workspace, operate } = await worktree(reprise);
    git(repository, 'config', 'merge.ff', 'only');
    commit(workspace.dir, { ours: 'work' });
    commit(repository, { theirs: 'work' });

    expect(await operate('/git/merge', CONFIRM)).toMatchObject({ code: 'fast_forward_only' });
  });

  it('adds as many commits as it announced, under messages that name branches as people do', async () => {
    const { repository, workspace, branch, call, operate } = await worktree(reprise);
    pushFrom(teammateOf(repository), { theirs: 'pushed' });
    commit(workspace.dir, { ours: 'work' });
    await operate('/git/update');
    const before = commit(repository, { local: 'not pushed' });
    expect((await call('GET', '/git')).body).toMatchObject({
      ahead: 2,
      merge: { commits: 4, mergeCommit: true },
    });

    expect(await operate('/git/merge', CONFIRM)).toMatchObject({ status: 'done' });

    expect(git(repository, 'rev-list', '--count', `${before}..main`)).toBe('4');
    expect(await reprise.api.events({ workspaceId: workspace.id, type: 'BranchMerged' })).toMatchObject([
      { data: { commits: 4 } },
    ]);
    expect(git(repository, 'log', '--merges', '--format=%s').split('\n')).toEqual([
      `Merge branch '${branch}' into main`,
      `Merge remote-tracking branch 'origin/main' into ${branch}`,
    ]);
    expect(git(repository, 'rev-parse', 'main^1')).toBe(before);
    expect(git(repository, 'worktree', 'list').split('\n')).toHaveLength(2);
  });

  it('follows the owner’s settings, and runs each hook once, on the merged files and with what is installed', async () => {
    const { repository, workspace, call, operate } = await worktree(reprise, { '.gitignore': 'tools/\n' });
    const log = join(reprise.sandbox.folder(), 'log');
    writeFiles(repository, { 'tools/name': 'lint' });
    for (const hook of ['pre-merge-commit', 'commit-msg', 'post-merge'])
      addHook(repository, hook, `echo "${hook} $(cat tools/name work)" >> ${log}`);
    git(repository, 'config', 'branch.main.mergeOptions', '--no-ff');
    commit(workspace.dir, { work: ' done' });
    writeFiles(join(log, '..'), { log: '' });
    expect((await call('GET', '/git')).body.merge).toEqual({ commits: 2, mergeCommit: true });

    await operate('/git/merge', CONFIRM);

    expect(readFileSync(log, 'utf8')).toBe(
      'pre-merge-commit lint done\ncommit-msg lint done\npost-merge lint done\n',
    );
    expect(git(repository, 'rev-list', '--count', '--merges', 'main')).toBe('1');
    expect(readFileSync(join(repository, 'tools/name'), 'utf8')).toBe('lint');
  });

  it('leaves the checkout untouched when a hook refuses the merge, or refuses to move the branch', async () => {
    const { repository, workspace, operate } = await worktree(reprise, { edited: 'old', swapped: 'a file' });
    git(workspace.dir, 'rm', 'swapped');
    commit(workspace.dir, { edited: 'new', 'swapped/inner': 'a folder' });
    commit(repository, { local: 'work' });
    const before = stateOf(repository);

    addHook(repository, 'pre-merge-commit', 'echo "Tests fail" >&2; exit 1');
    expect(await operate('/git/merge', CONFIRM)).toMatchObject({
      detail: expect.stringContaining('Tests fail'),
    });
    expect(stateOf(repository)).toEqual(before);

    addHook(repository, 'pre-merge-commit', 'true');
    addHook(repository, 'reference-transaction', '! grep -q refs/heads/main');
    expect(await operate('/git/merge', CONFIRM)).toMatchObject({
      code: 'git_failed',
      detail: expect.stringContaining(
        'Nothing was merged into main. Your checkout has no uncommitted changes.',
      ),
    });
    expect(stateOf(repository)).toEqual(before);
    expect(git(repository, 'worktree', 'list').split('\n')).toHaveLength(2);
  });

  it.each([
    ['checkout_dirty', (dir: string) => writeFiles(dir, { work: 'the owner’s' })],
    ['branch_moved', (dir: string) => commit(dir, { more: 'the owner’s' })],
  ])('gives way to what the owner does while its hook runs: %s', async (code, workOn) => {
    const { repository, workspace, operate } = await worktree(reprise);
    commit(workspace.dir, { work: 'done' });
    commit(repository, { local: 'work' });
    const slow = gate(reprise.sandbox);
    addHook(repository, 'pre-merge-commit', slow.command);
    const merged = operate('/git/merge', CONFIRM);
    await slow.reached();
    workOn(repository);
    const before = stateOf(repository);

    slow.open();

    expect(await merged).toMatchObject({ code });
    expect(stateOf(repository)).toEqual(before);
  });
});

describe.concurrent('an update', () => {
  it('changes nothing when the upstream merges cleanly and the local base conflicts', async () => {
    const { repository, workspace, operate } = await worktree(reprise);
    pushFrom(teammateOf(repository), { theirs: 'pushed' });
    commit(repository, { shared: 'the base’s' });
    commit(workspace.dir, { shared: 'ours' });
    const before = stateOf(workspace.dir);

    expect(await operate('/git/update')).toMatchObject({ code: 'merge_conflict', files: ['shared'] });

    expect(stateOf(workspace.dir)).toEqual(before);
  });

  it('pulls what a teammate pushed to the branch, and hands a conflict with it to the agent', async () => {
    const { repository, workspace, branch, call, operate } = await worktree(reprise);
    const teammate = teammateOf(repository);
    expect(await operate('/git/pull')).toMatchObject({ code: 'remote_branch_missing' });
    await operate('/git/push');
    expect(git(workspace.dir, 'rev-parse', '--abbrev-ref', '@{upstream}')).toBe(`origin/${branch}`);
    git(teammate, 'fetch');
    git(teammate, 'switch', branch);
    pushFrom(teammate, { theirs: 'a fix' });
    commit(workspace.dir, { ours: 'more work' });

    expect(await operate('/git/push')).toMatchObject({ code: 'remote_ahead' });
    expect((await call('GET', '/git')).body).toMatchObject({ unpushed: 1, unpulled: 1 });
    expect(await operate('/git/pull')).toMatchObject({ status: 'done', detail: 'Pulled from origin.' });
    expect(await operate('/git/push')).toMatchObject({ status: 'done' });
    expect(workspace.read('theirs')).toBe('a fix');

    git(teammate, 'pull', '--ff-only');
    pushFrom(teammate, { ours: 'their way' });
    commit(workspace.dir, { ours: 'our way' });
    expect(await operate('/git/pull')).toMatchObject({ code: 'merge_conflict', files: ['ours'] });
    await call('POST', '/git/hand-over');
    await until(() =>
      expect(workspace.journal.of('prompt')).toMatchObject([
        { text: expect.stringContaining('Merge its remote-tracking branch') },
      ]),
    );
  });
});

describe.concurrent('a commit', () => {
  it('takes conflict markers only when told to, although git no longer knows of the conflict', async () => {
    const { repository, workspace, operate } = await worktree(reprise);
    commit(repository, { shared: 'the base’s\n' });
    const tip = commit(workspace.dir, { shared: 'ours\n' });
    expect(() => git(workspace.dir, 'merge', 'main')).toThrow('CONFLICT');
    const refusal = { code: 'conflict_markers', files: ['shared'] };

    git(workspace.dir, 'add', 'shared');
    expect(await operate('/git/commit', { message: 'Merge' })).toMatchObject(refusal);
    git(workspace.dir, 'reset');
    expect(await operate('/git/commit', { message: 'Merge' })).toMatchObject(refusal);
    expect(git(workspace.dir, 'rev-parse', 'HEAD')).toBe(tip);

    await operate('/git/commit', { message: 'Merge', allowConflictMarkers: true });
    expect(git(workspace.dir, 'show', 'HEAD:shared')).toContain('<<<<<<< HEAD');
  });

  it('passes a Markdown underline and markers that were committed before, but no new ones beside them', async () => {
    const sample = '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n';
    const { workspace, operate } = await worktree(reprise, { edited: sample, moved: sample });
    git(workspace.dir, 'mv', 'moved', 'new name');
    writeFiles(workspace.dir, { edited: `More\n${sample}`, 'guide.md': 'Install\n=======\n' });
    expect(await operate('/git/commit', { message: 'Docs' })).toMatchObject({ status: 'done' });

    writeFiles(workspace.dir, { edited: sample + sample, 'sub/half resolved': 'b\r\n>>>>>>> main\r\n' });
    expect(await operate('/git/commit', { message: 'More' })).toMatchObject({
      files: ['edited', 'sub/half resolved'],
    });
  });
});

it.concurrent.each([
  ['pre-commit', '/git/commit', { message: 'Work' }],
  ['pre-push', '/git/push', undefined],
  ['pre-merge-commit', '/git/merge', CONFIRM],
])('makes, purges and deletes other worktrees while a slow %s hook runs', async (hook, route, body) => {
  const { repository, workspace, operate } = await worktree(reprise);
  addOrigin(repository, reprise.sandbox.folder());
  commit(repository, { local: 'work' });
  commit(workspace.dir, { work: 'done' });
  if (hook === 'pre-commit') workspace.write('more');
  const slow = gate(reprise.sandbox);
  addHook(repository, hook, slow.command);
  const operation = operate(route, body);
  await slow.reached();

  const other = await reprise.workspace({ path: repository });
  const { branch } = await other.until('ready');
  await reprise.api.post(`${other.path}/purge`);
  await other.until('purged');
  await reprise.api.call('DELETE', `${other.path}?confirm=${branch}`);
  await until(() => expect(git(repository, 'branch', '--list', String(branch))).toBe(''));

  slow.open();
  expect(await operation).toMatchObject({ status: 'done' });
});
