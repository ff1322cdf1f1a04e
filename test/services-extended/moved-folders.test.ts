import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { git } from '../support/git.js';
import { sharedServices } from '../support/services.js';
import { worktree } from '../support/worktree.js';

const reprise = sharedServices();

function moveAway(folder: string): string {
  const moved = join(reprise.sandbox.folder(), 'moved');
  renameSync(folder, moved);
  return moved;
}

describe('a repository that has moved', () => {
  it('is reported, and all its workspaces go on once one is given the new path', async () => {
    const { repository, workspace, call, operate, branch } = await worktree(reprise);
    const purged = await reprise.workspace({ path: repository });
    await purged.until('ready');
    purged.write('saved.txt', 'kept');
    await reprise.api.post(`${purged.path}/purge`, {});
    await purged.until('purged');
    workspace.write('work.txt', 'uncommitted');

    const path = moveAway(repository);
    await reprise.api.post(`${purged.path}/restore`);

    const problem = { code: 'repository_missing', detail: expect.stringContaining(repository) };
    expect((await purged.until('unavailable')).folderProblem).toEqual(problem);
    expect((await workspace.until('unavailable')).folderProblem).toEqual(problem);
    const chat = await workspace.chat(script('Back.'));
    expect(await chat.view()).toMatchObject({ status: 'queued', detail: problem.detail });
    for (const answer of [call('GET', '/changes'), call('POST', '/git/push'), call('POST', '/purge', {})])
      expect(await answer).toMatchObject({ status: 409, body: problem });
    expect((await reprise.api.get('/overview')).inbox).toContainEqual(
      expect.objectContaining({ kind: 'workspace', workspaceId: workspace.id }),
    );

    expect(await call('POST', '/move', { path })).toMatchObject({
      status: 200,
      body: { path, status: 'ready', folderProblem: null },
    });

    await chat.until({ lastOutcome: 'completed' });
    await operate('/git/commit', { message: 'Work' });
    expect(git(path, 'show', `${branch}:work.txt`)).toBe('uncommitted');
    expect(await purged.until('ready')).toMatchObject({ path });
    expect(purged.read('saved.txt')).toBe('kept');
    expect(existsSync(repository)).toBe(false);
  });

  it('is not mistaken for a clone or another folder, and needs no word if it is put back', async () => {
    const { repository, workspace, call } = await worktree(reprise);
    expect(await call('POST', '/move', { path: reprise.repository() })).toMatchObject({
      body: { code: 'workspace_not_moved' },
    });
    const moved = moveAway(repository);
    const clone = reprise.sandbox.folder();
    git(clone, 'clone', moved, '.');
    await workspace.until('unavailable');

    for (const [path, why] of [
      [clone, 'is not the repository that this workspace was made from'],
      [reprise.sandbox.folder(), 'is not a git repository'],
      [repository, 'does not exist'],
      ['relative', 'is relative'],
    ])
      expect(await call('POST', '/move', { path })).toMatchObject({
        status: 400,
        body: { detail: expect.stringContaining(why) },
      });

    renameSync(moved, repository);
    expect(await workspace.until('ready')).toMatchObject({ path: repository, folderProblem: null });
  });
});

it('keeps a worktree’s submodule working when the repository moves', async () => {
  const repository = reprise.repository();
  git(repository, '-c', 'protocol.file.allow=always', 'submodule', 'add', reprise.repository(), 'lib');
  git(repository, 'commit', '--message', 'Add lib');
  const { workspace, call } = await worktree(reprise, undefined, { path: repository });
  workspace.write('lib/README.md', 'edited');

  await call('POST', '/move', { path: moveAway(repository) });

  expect(git(join(workspace.dir, 'lib'), 'status', '--short')).toBe(' M README.md');
});

it('takes the new path of a worktree, but not that of another workspace’s', async () => {
  const { repository, workspace, call, branch } = await worktree(reprise);
  const other = await reprise.workspace({ path: repository });
  await other.until('ready');
  const dir = moveAway(workspace.dir);
  expect((await workspace.until('unavailable')).folderProblem?.code).toBe('folder_missing');

  expect(await call('POST', '/move', { dir: other.dir })).toMatchObject({ status: 400 });
  expect(await call('POST', '/move', { dir })).toMatchObject({ body: { dir, status: 'ready' } });

  expect(git(repository, 'for-each-ref', '--format=%(worktreepath)', `refs/heads/${branch}`)).toBe(dir);
});

it('takes the new path of a plain folder, and works there', async () => {
  const workspace = await reprise.workspace({ settings: { permissionMode: 'auto' } });
  await workspace.until('ready');
  const path = moveAway(workspace.dir);
  await workspace.until('unavailable');
  const chat = await workspace.chat(script({ do: 'write', path: 'new.txt', text: 'x' }, 'Done.'));

  expect(await reprise.api.post(`${workspace.path}/move`, { path })).toMatchObject({ path, dir: path });

  await chat.until({ lastOutcome: 'completed' });
  expect([path, workspace.dir].map((folder) => existsSync(join(folder, 'new.txt')))).toEqual([true, false]);
});
