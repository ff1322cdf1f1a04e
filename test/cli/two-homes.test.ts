import { existsSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { git } from '../support/git.js';
import { startReprise } from '../support/lifecycle.js';
import { Loop } from '../support/loop.js';
import type { Reprise } from '../support/reprise.js';
import { Workspace } from '../support/workspace.js';
import { worktree } from '../support/worktree.js';

const seenFrom = async (reprise: Reprise, { path }: Workspace) =>
  new Workspace(reprise.api, reprise.journal, await reprise.api.get(path));

it('lets an imported copy wait for the folders of the first home, and go on once that is killed', async () => {
  const [first, copy] = await Promise.all([startReprise(), startReprise()]);
  const loop = await first.loop({ work: [[{ do: 'wait', path: 'go' }]] }, { path: first.repository() });
  await loop.startOn(['One']);
  await expect.poll(() => loop.purposes()).toContain('work');
  const plain = await first.workspace();
  await plain.until('ready');
  const { workspace: archived, branch } = await worktree(first);
  await first.api.post(`${archived.path}/archive`);
  const file = join(first.sandbox.root, 'backup.jsonl');
  await Promise.all([first.cli(['export', file]), copy.signal('SIGTERM')]);
  await copy.cli(['import', file]);

  await copy.start();

  const taken = { code: 'folder_taken', detail: expect.stringContaining(first.home) };
  const copied = new Loop(await seenFrom(copy, loop.workspace));
  await copied.until({ state: 'waiting', reason: 'folder', detail: taken.detail });
  const chat = await (await seenFrom(copy, plain)).chat(script('Mine now.'));
  await chat.until({ status: 'queued', cause: 'workspace', detail: taken.detail });
  for (const [method, path] of [
    ['POST', `${loop.workspace.path}/git/push`],
    ['POST', `${loop.workspace.path}/purge`],
    ['DELETE', `${plain.path}?confirm=Sample`],
    ['DELETE', `${archived.path}?confirm=${branch}`],
  ])
    expect(await copy.api.call(method, path), path).toMatchObject({ status: 409, body: taken });
  expect(copy.journal.of('start')).toEqual([]);
  expect(archived.read('README.md')).toBe('# Sample\n');
  expect(await loop.workspace.view()).toMatchObject({ status: 'ready' });

  await first.kill();

  await chat.until({ lastOutcome: 'completed' });
  await expect.poll(() => copied.purposes()).toContain('work');

  await first.start();
  expect((await plain.until('unavailable')).folderProblem?.detail).toContain(copy.home);
  await copy.signal('SIGTERM');
  await plain.until('ready');
});

it('says that its home has moved, and then works and restores in the new one', async () => {
  const env: Record<string, string> = {};
  const reprise = await startReprise({ env });
  const { repository, workspace, call, operate, branch } = await worktree(reprise);
  const [sibling, purged] = [
    await reprise.workspace({ path: reprise.repository() }),
    await reprise.workspace({ path: repository }),
  ];
  await Promise.all([sibling.until('ready'), purged.until('ready')]);
  for (const each of [workspace, purged]) each.write('work.txt', 'uncommitted');
  await reprise.api.post(`${purged.path}/purge`, {});
  await purged.until('purged');
  await reprise.signal('SIGTERM');
  env.REPRISE_HOME = join(reprise.sandbox.root, 'new home');
  const inNewHome = ({ dir }: Workspace) => join(env.REPRISE_HOME, 'worktrees', basename(dir));

  renameSync(reprise.home, env.REPRISE_HOME);
  await reprise.start();

  const moved = { code: 'home_moved', detail: expect.stringContaining(inNewHome(workspace)) };
  expect(await workspace.view()).toMatchObject({ status: 'unavailable', folderProblem: moved });
  expect(await call('POST', '/purge', { force: true })).toMatchObject({ status: 409, body: moved });

  await call('POST', '/move', {});
  await reprise.api.post(`${purged.path}/restore`);

  for (const each of [workspace, sibling, purged])
    expect(await each.until('ready')).toMatchObject({ dir: inNewHome(each) });
  await operate('/git/commit', { message: 'Work' });
  expect(git(repository, 'show', `${branch}:work.txt`)).toBe('uncommitted');
  expect(readFileSync(join(inNewHome(purged), 'work.txt'), 'utf8')).toBe('uncommitted');
  expect(existsSync(reprise.home)).toBe(false);
});
