import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { delegate, subagent } from '../support/crews.js';
import { claim, script } from '../support/demo-agent.js';
import { commit, git, initRepository } from '../support/git.js';
import { expectReplayToMatch } from '../support/lifecycle.js';
import { remove } from '../support/removal.js';
import { isRunning } from '../support/processes.js';
import { writeFiles } from '../support/sandbox.js';
import { sharedServices } from '../support/services.js';
import { busyCheckout, contentsOf, makeMess, TRACKED, turnIn, worktree } from '../support/worktree.js';

const reprise = sharedServices();

describe('purge and restore', () => {
  it('stop the agent, and bring back uncommitted and untracked files byte for byte', async () => {
    const { repository, workspace, branch, call } = await worktree(reprise, TRACKED);
    const checkout = busyCheckout(repository);
    const before = checkout();
    const tip = commit(workspace.dir, { committed: 'yes' });
    const chat = await workspace.chat(script({ do: 'hang' }));
    await chat.reaches('hang');
    makeMess(workspace.dir);
    const files = contentsOf(workspace.dir);

    await call('POST', '/purge');
    await workspace.until('purged');
    expect([existsSync(workspace.dir), chat.journal.pids().some(isRunning)]).toEqual([false, false]);
    for (const [method, path] of [
      ['POST', '/unarchive'],
      ['GET', '/changes'],
      ['POST', '/git/push'],
    ])
      expect((await call(method, path)).body).toMatchObject({ code: 'workspace_purged' });
    git(repository, 'branch', '-D', branch);
    git(repository, 'prune', '--expire=now');
    await call('POST', '/restore');
    await workspace.until('ready');

    expect(contentsOf(workspace.dir)).toEqual(files);
    expect(git(repository, 'rev-parse', branch)).toBe(tip);
    expect(checkout()).toEqual(before);
  });

  it('ask before losing an ignored file, and copy and set up again', async () => {
    const repository = reprise.repository({ '.gitignore': '*.log\n.env\n' });
    writeFiles(repository, { '.env': 'KEY=1' });
    const workspace = await reprise.workspace({
      path: repository,
      copyFiles: ['.env'],
      setup: 'echo ran >> setup.log',
    });
    await workspace.until('ready');
    const purge = (body?: object) => reprise.api.call('POST', `${workspace.path}/purge`, { body });

    expect((await purge()).body).toMatchObject({ status: 409, code: 'unsaved_files', files: ['setup.log'] });
    expect(await workspace.view()).toMatchObject({ status: 'ready' });
    await purge({ force: true });
    await workspace.until('purged');
    await reprise.api.post(`${workspace.path}/restore`);
    await workspace.until('ready');

    expect([workspace.read('.env'), workspace.read('setup.log')]).toEqual(['KEY=1', 'ran\n']);
  });

  it('ask before losing a repository made in a saved folder, and still save after git has collected its garbage', async () => {
    const { repository, workspace, call } = await worktree(reprise, { 'part/file': 'saved' });
    initRepository(join(workspace.dir, 'part'), { file: 'its own' });
    workspace.write('notes', 'by hand');

    expect((await call('POST', '/purge')).body).toMatchObject({ code: 'unsaved_files', files: ['part/'] });
    git(repository, 'prune', '--expire=now');
    await call('POST', '/purge', { force: true });
    await workspace.until('purged');
    await call('POST', '/restore');
    await workspace.until('ready');

    expect(workspace.read('notes')).toBe('by hand');
  });

  it('bring a worktree that was removed by hand back from its last checkpoint', async () => {
    const { workspace, call, operate } = await worktree(reprise);
    await turnIn(workspace, { do: 'write', path: 'work.txt', text: 'kept' });
    const chat = await workspace.chat(script({ do: 'hang' }));
    await chat.reaches('hang');
    rmSync(workspace.dir, { recursive: true });
    await chat.stop();
    await chat.until('idle');
    for (const answer of [
      (await call('GET', '/changes')).body,
      (await call('GET', '/git')).body,
      await operate('/git/commit', { message: 'Go' }),
    ])
      expect(answer).toMatchObject({
        code: 'folder_missing',
        detail: expect.stringContaining('Purge and restore'),
      });

    await call('POST', '/purge');
    await workspace.until('purged');
    await call('POST', '/restore');
    await workspace.until('ready');

    expect(workspace.read('work.txt')).toBe('kept');
  });
});

describe('delete', () => {
  it('needs the exact name, keeps an unmerged branch, and follows no link out of the worktree', async () => {
    const { repository, workspace, branch, call } = await worktree(reprise);
    const checkout = busyCheckout(repository);
    const [before, outside] = [checkout(), reprise.sandbox.folder({ precious: 'yes' })];
    const tip = commit(workspace.dir, { unmerged: 'work' });
    for (const [name, target] of Object.entries({ outside, repository, store: join(repository, '.git') }))
      symlinkSync(target, join(workspace.dir, name));
    await turnIn(workspace);
    expect(await call('DELETE', '')).toMatchObject({ status: 400 });
    for (const name of ['Sample', branch.toUpperCase(), `${branch} `])
      expect((await call('DELETE', `?confirm=${encodeURIComponent(name)}`)).body).toMatchObject({
        status: 409,
        code: 'confirm_mismatch',
      });
    expect(await workspace.view()).toMatchObject({ status: 'ready' });

    expect(await remove(workspace)).toMatchObject({ keptBranch: true });

    expect(existsSync(workspace.dir)).toBe(false);
    expect(readFileSync(join(outside, 'precious'), 'utf8')).toBe('yes');
    expect(checkout()).toEqual(before);
    expect(git(repository, 'rev-parse', branch)).toBe(tip);
    expect(git(repository, 'for-each-ref', 'refs/reprise')).toBe('');
    expect(git(repository, 'worktree', 'list').split('\n')).toHaveLength(1);
    expect(() => git(repository, 'fsck', '--strict')).not.toThrow();
  });

  it('drops a branch that is merged, or that it is told to, and never a plain folder', async () => {
    const [merged, unwanted] = await Promise.all([worktree(reprise), worktree(reprise)]);
    for (const { workspace } of [merged, unwanted]) commit(workspace.dir, { work: 'done' });
    git(merged.repository, 'merge', merged.branch);
    const plain = await reprise.workspace({
      name: 'In "place"',
      path: reprise.sandbox.folder({ mine: 'yes' }),
      isolation: 'none',
    });
    expect((await reprise.api.call('POST', `${plain.path}/purge`)).body).toMatchObject({
      code: 'not_a_worktree',
    });

    await Promise.all([
      remove(merged.workspace),
      remove(unwanted.workspace, '&deleteBranch=true'),
      remove(plain),
    ]);

    for (const { repository } of [merged, unwanted])
      expect(git(repository, 'branch', '--format=%(refname:short)')).toBe('main');
    expect(plain.read('mine')).toBe('yes');
  });

  it('keeps commits made on a detached HEAD, and a worktree that another workspace works in', async () => {
    const { repository, workspace, branch } = await worktree(reprise);
    git(workspace.dir, 'checkout', '--detach');
    const tip = commit(workspace.dir, { adrift: 'work' });
    const guest = await reprise.workspace({ path: workspace.dir, isolation: 'none' });
    await expect(remove(workspace)).rejects.toThrow('folder_in_use');
    await remove(guest);

    expect(await remove(workspace)).toMatchObject({ keptBranch: true });

    expect(git(repository, 'rev-parse', `${branch}-${tip.slice(0, 7)}`)).toBe(tip);
  });

  it('of a sub-agent keeps its report and its spend, and of a root leaves the other sub-agent whole', async () => {
    const work = [delegate('One', 'First part.'), delegate('Two', 'Second part.')];
    const loop = await reprise.loop(
      { work: [work, [claim()]], finalization: [[claim()]], report: [['Read.']] },
      { path: reprise.repository() },
    );
    await loop.startOn(['Work']);
    const [one, two] = [
      await subagent(reprise, loop.workspace, 'One'),
      await subagent(reprise, loop.workspace, 'Two'),
    ];
    const { spend } = await loop.until('completed');

    await remove(one.workspace);
    await expectReplayToMatch(reprise.postgres.url);
    expect(await loop.view()).toMatchObject({ spend });
    expect((await reprise.api.get('/search?q=%22First+part%22')).items).toContainEqual(
      expect.objectContaining({ workspaceId: loop.workspace.id, role: 'notice' }),
    );

    await remove(loop.workspace);
    await two.send(script('On my own.'));
    await two.until({ status: 'idle', rootSessionId: null });
    expect(await two.texts('agent')).toEqual(['Second part.', 'On my own.']);
    for (const path of ['/overview', `${two.workspace.path}/history?at=1000000`, `/trace/${two.id}`])
      expect(await reprise.api.call('GET', path)).toMatchObject({ status: 200 });
  });
});
