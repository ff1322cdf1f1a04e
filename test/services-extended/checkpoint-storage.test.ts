import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addFilter, commit, git, objectsIn } from '../support/git.js';
import { sharedServices } from '../support/services.js';
import { contentsOf, turnIn, worktree } from '../support/worktree.js';

const MEGABYTE = 2 ** 20;
const reprise = sharedServices({ config: { checkpointMegabytes: 4 } });

const writeNoise = (dir: string, name: string, megabytes: number) =>
  writeFileSync(join(dir, name), randomBytes(megabytes * MEGABYTE));
const megabytesOf = async ({ path }) =>
  (await reprise.api.get(`${path}/checkpoints/storage`)).bytes / MEGABYTE;

describe.concurrent('checkpoints', () => {
  it('put no uncommitted or unfiltered content into the repository', async () => {
    const repository = reprise.repository({ '.gitattributes': 'secret filter=cipher\n' });
    addFilter(repository);
    commit(repository, { secret: 'committed password' });
    const workspace = await reprise.workspace({ path: repository });
    await workspace.until('ready');
    const before = objectsIn(repository);

    await turnIn(workspace, { do: 'write', path: 'draft', text: 'uncommitted' });

    expect(workspace.read('secret')).toBe('committed password');
    expect(objectsIn(repository)).toBe(before);
    expect(before).not.toContain('password');
    expect(objectsIn(join(reprise.home, 'checkpoints', workspace.id))).toContain('uncommitted');
  });

  it('copy neither the base commit’s files nor a file that has not changed', async () => {
    const repository = reprise.repository();
    writeNoise(repository, 'tracked', 2);
    commit(repository, {});
    const workspace = await reprise.workspace({ path: repository });
    await workspace.until('ready');
    writeNoise(workspace.dir, 'built', 1);

    for (const text of ['one', 'two']) await turnIn(workspace, { do: 'write', path: 'small', text });

    expect(await megabytesOf(workspace)).toBeCloseTo(1.2, 0);
  });

  it('share one commit while the files stay the same', async () => {
    const { workspace } = await worktree(reprise);
    await turnIn(workspace);
    await turnIn(workspace, { do: 'write', path: 'work', text: 'new' });

    const saved = await reprise.api.events({ workspaceId: workspace.id, type: 'CheckpointSaved' });
    const commits = saved.map(({ data }) => data.commit);
    expect(commits.map((commit) => commits.indexOf(commit))).toEqual([0, 0, 0, 0, 4]);
  });

  it('survive an amend of the branch and of its base, and then git gc', async () => {
    const { repository, workspace, operate } = await worktree(reprise, { base: 'first base' });
    commit(workspace.dir, { work: 'first work' });
    workspace.write('staged', 'only staged');
    git(workspace.dir, 'add', 'staged');
    const turnId = await turnIn(workspace);
    const files = contentsOf(workspace.dir);
    writeFileSync(join(repository, 'base'), 'second base');
    git(repository, 'commit', '--all', '--amend', '--no-edit');
    git(workspace.dir, 'reset', '--hard', 'main');
    git(repository, 'reflog', 'expire', '--expire=now', '--all');
    git(repository, 'gc', '--prune=now');

    await operate('/rewind', { turnId });

    expect(contentsOf(workspace.dir)).toEqual(files);
  });

  it('past their size go oldest first, but not the one that an undo needs', async () => {
    const { workspace, operate, call } = await worktree(reprise);
    const first = await turnIn(workspace, { do: 'write', path: 'first', text: '' });
    workspace.write('mine', 'by hand');
    await operate('/rewind', { turnId: first, to: 'before' });
    const turnIds = [];
    for (let round = 0; round < 4; round++) {
      writeNoise(workspace.dir, 'built', 1.5);
      turnIds.push(await turnIn(workspace));
    }

    expect(await megabytesOf(workspace)).toBeLessThan(4);
    const listed = (await call('GET', '/checkpoints')).body.items.map(({ turnId }) => turnId);
    expect(listed).toEqual(turnIds.slice(-2));
    expect(await operate('/rewind', { turnId: turnIds[0] })).toMatchObject({ code: 'checkpoint_not_found' });
    await operate('/rewind/undo', { force: true });
    expect(workspace.read('mine')).toBe('by hand');
  });

  it('still undo a rewind that leaves too large a folder unignored, and leave that folder alone', async () => {
    const { workspace, operate } = await worktree(reprise);
    const turnId = await turnIn(workspace, { do: 'write', path: '.gitignore', text: 'built\n' });
    workspace.write('built/small');
    writeNoise(workspace.dir, 'built/huge', 5);
    const files = contentsOf(workspace.dir);

    expect(await operate('/rewind', { turnId, to: 'before' })).toMatchObject({ status: 'done' });
    expect(await operate('/rewind/undo')).toMatchObject({
      code: 'unsaved_files',
      files: ['built/huge', 'built/small'],
    });
    await operate('/rewind/undo', { force: true });
    expect(contentsOf(workspace.dir)).toEqual(files);
  });

  it('fail openly while the new files alone are past that size', async () => {
    const { workspace } = await worktree(reprise);
    writeNoise(workspace.dir, 'huge', 5);
    await turnIn(workspace);
    expect((await workspace.view()).checkpointError).toContain('more than 4 MB of new files');

    rmSync(join(workspace.dir, 'huge'));
    await turnIn(workspace);
    expect((await workspace.view()).checkpointError).toBeNull();
  });
});
