import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startReprise } from '../support/lifecycle.js';
import { writeFiles } from '../support/sandbox.js';
import { turnIn, worktree } from '../support/worktree.js';

it('fails a checkpoint openly over what it cannot read, and asks before a purge or a rewind', async () => {
  const reprise = await startReprise({ unprivileged: true });
  const { workspace, operate, call } = await worktree(reprise, { locked: 'old', other: 'old' });
  const turnId = await turnIn(workspace);
  writeFiles(workspace.dir, { locked: 'only here', other: 'new', 'vault/key': 'only here' });
  const setModes = (mode: number) =>
    ['locked', 'vault'].forEach((name) => chmodSync(join(workspace.dir, name), mode));
  setModes(0);
  onTestFinished(() => setModes(0o700));
  const unreadable = { code: 'unsaved_files', files: ['locked', 'vault/'] };

  await turnIn(workspace);
  expect(await workspace.view()).toMatchObject({ checkpointError: 'Reprise cannot read locked, vault/.' });
  expect((await call('POST', '/purge')).body).toMatchObject(unreadable);
  expect(await operate('/rewind', { turnId })).toMatchObject(unreadable);
  expect(workspace.read('other')).toBe('new');

  writeFiles(workspace.dir, { 'fixed/file': '' });
  chmodSync(join(workspace.dir, 'fixed'), 0o500);
  onTestFinished(() => chmodSync(join(workspace.dir, 'fixed'), 0o700));
  expect(await operate('/rewind', { turnId, force: true })).toMatchObject({
    status: 'done',
    files: ['fixed/file', ...unreadable.files],
  });
  setModes(0o700);
  expect(['locked', 'vault/key', 'other'].map((name) => workspace.read(name))).toEqual([
    'only here',
    'only here',
    'old',
  ]);
});
