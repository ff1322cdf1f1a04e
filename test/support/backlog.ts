import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect } from 'vitest';
import type { AnyReprise } from './any-reprise.js';
import { claim, script } from './demo-agent.js';
import { git, withAuthor } from './git.js';
import type { Loop } from './loop.js';
import { until } from './until.js';

const BRANCH = 'reprise/backlog';

/** `left` and `right` break only together, until there is a `truce`. */
const CHECK = [
  'test ! -f poison',
  '! grep -q "^<<<<<<<" shared',
  '{ test ! -f left || test ! -f right || test -f truce; }',
].join(' && ');

/** Its first attempt makes the file. A later one takes in what has landed, and fixes it. */
function task(title: string, file: string, make: string, fix = 'true') {
  const again = `git add -A; git commit -qm Save; git merge -q --no-edit ${BRANCH}; ${fix}`;
  const command = `if test -f ${file}; then ${again}; else ${make}; fi`;
  return `- [ ] ${title}\n  ${script({ do: 'run', command }, claim())}`;
}

const committing = (file: string, make = `touch ${file}`) =>
  `${make} && git add -A && git commit -qm "Add ${file}"`;
const writingShared = (file: string) =>
  task(
    file,
    file,
    committing(file, `echo ${file} > shared && touch ${file}`),
    'echo both > shared; git commit -qam Resolve',
  );

/** Twelve tasks. Those of the chain leave their work uncommitted. */
const TASKS = [
  ...['red', 'blue'].map(writingShared),
  ...['left', 'right'].map((file) => task(file, file, committing(file), 'touch truce')),
  task('Impossible', 'poison', committing('poison')),
  task('one', 'one', 'touch one'),
  task('two (after: one)', 'two', 'cp one two'),
  task('three (after: two)', 'three', 'cp two three'),
  ...['w', 'x', 'y', 'z'].map((file) => task(file, file, committing(file))),
].join('\n');

const FILES = ['red', 'blue', 'left', 'right', 'truce', 'one', 'two', 'three', 'w', 'x', 'y', 'z'];

export async function startBacklog(reprise: AnyReprise) {
  const path = withAuthor(reprise.repository({ shared: 'none\n' }));
  const checks = [{ name: 'unit', command: CHECK }];
  const loop = await reprise.loop({ finalization: [[claim()]] }, { name: 'Backlog', path, checks });
  await loop.api.post(`${loop.workspace.path}/task-list`, { text: TASKS });
  await loop.start({ parallel: 4, land: true });
  return { path, loop };
}

const filesOn = (path: string, branch: string) => git(path, 'ls-tree', '--name-only', branch).split('\n');

/** Judged by git alone: every commit that the branch has ever pointed at. */
function expectAlwaysGreen(reprise: AnyReprise, path: string, branch: string): void {
  for (const commit of new Set(git(path, 'reflog', '--format=%H', branch).split('\n'))) {
    const cwd = reprise.sandbox.folder();
    git(path, 'archive', '--output', join(cwd, 'files.tar'), commit);
    expect(
      execaSync('sh', ['-c', `tar xf files.tar && ${CHECK}`], { cwd, reject: false }).exitCode,
      commit,
    ).toBe(0);
  }
}

export async function expectElevenLanded(reprise: AnyReprise, path: string, loop: Loop): Promise<void> {
  const { detail } = await loop.until('blocked');
  expect(detail).toMatch(/^11 tasks landed on reprise\/backlog\. “Impossible” is stuck/);
  expect(filesOn(path, BRANCH)).toEqual(expect.arrayContaining(FILES));
  expectAlwaysGreen(reprise, path, BRANCH);
  const subjects = git(path, 'log', '--format=%s', '--grep=^Add', BRANCH).split('\n');
  expect(subjects).toEqual([...new Set(subjects)]);
  expect((await loop.events('TaskCompleted')).length).toBe(11);
  // The checkout and the job are left, and of the lanes only the branch that could not land.
  await until(() => expect(git(path, 'worktree', 'list').split('\n')).toHaveLength(2));
  await until(() => expect(git(path, 'branch', '--list', '*-lane-*').split('\n')).toHaveLength(1));
}

export async function expectJobLanded(reprise: AnyReprise, path: string, loop: Loop): Promise<void> {
  await loop.until('completed');
  expect(await loop.workspace.view()).toMatchObject({ status: 'archived', landing: { status: 'landed' } });
  expect(filesOn(path, 'main')).toEqual(expect.arrayContaining(FILES));
  expect(git(path, 'status', '--porcelain')).toBe('');
  expectAlwaysGreen(reprise, path, 'main');
  expect(await loop.events('BranchLanded')).toHaveLength(1);
}
