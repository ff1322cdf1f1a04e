import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { gate } from '../support/gate.js';
import { addHook, commit, git } from '../support/git.js';
import { sharedReprise } from '../support/lifecycle.js';
import { writeFiles } from '../support/sandbox.js';
import { contentsOf, worktree } from '../support/worktree.js';

const reprise = sharedReprise();
const BODIES = { merge: { confirm: true }, update: undefined, commit: { message: 'Work' } };

const stateOf = (dir: string) => ({
  head: git(dir, 'rev-parse', 'HEAD'),
  status: git(dir, 'status', '--porcelain'),
  isMerging: existsSync(git(dir, 'rev-parse', '--path-format=absolute', '--git-path', 'MERGE_HEAD')),
  files: contentsOf(dir),
});

/** Starts an operation, and waits until it is held in a hook, or half way through writing the checkout's files. */
async function heldIn(place: string, kind: keyof typeof BODIES) {
  const files = {
    '.gitattributes': 'slow filter=slow\n',
    edited: 'old\n',
    gone: 'old\n',
    slow: 'old\n',
    'z last': 'old\n',
  };
  const { repository, workspace, call } = await worktree(reprise, files);
  git(workspace.dir, 'rm', 'gone');
  commit(workspace.dir, { 'added/file': 'new\n', edited: 'new\n', slow: 'new\n', 'z last': 'new\n' });
  commit(repository, { local: 'work' });
  if (kind === 'commit') workspace.write('more');
  const slow = gate(reprise.sandbox);
  if (place === 'files')
    git(repository, 'config', 'filter.slow.smudge', `if [ -d .git ]; then ${slow.command}; fi; cat`);
  else addHook(repository, place, slow.command);
  const dir = kind === 'merge' ? repository : workspace.dir;
  const before = stateOf(dir);
  void call('POST', `/git/${kind}`, BODIES[kind]).catch(() => {});
  await slow.reached();
  const { lastOperationId } = await workspace.view();
  return { dir, before, ending: async () => (await call('GET', `/operations/${lastOperationId}`)).body };
}

it.each(['SIGTERM', 'SIGKILL'] as const)(
  'leaves a folder merged or untouched after %s at any step, and says which',
  async (signal) => {
    const [inHook, inFiles, afterMerge, inUpdate, afterUpdate, afterCommit] = await Promise.all([
      heldIn('pre-merge-commit', 'merge'),
      heldIn('files', 'merge'),
      heldIn('post-merge', 'merge'),
      heldIn('commit-msg', 'update'),
      heldIn('post-merge', 'update'),
      heldIn('post-commit', 'commit'),
    ]);
    expect(contentsOf(inFiles.dir)).toHaveProperty(['added/file']);

    await reprise.signal(signal);
    for (const { dir, before } of [inHook, inUpdate, ...(signal === 'SIGTERM' ? [inFiles] : [])])
      expect(stateOf(dir)).toEqual(before);
    await reprise.start();

    for (const { dir, before, ending } of [inHook, inFiles, inUpdate]) {
      expect(stateOf(dir)).toEqual(before);
      expect(await ending()).toMatchObject({
        code: 'operation_cut',
        detail: expect.stringMatching(/Nothing was merged into .* has no uncommitted changes/),
      });
      expect(git(dir, 'worktree', 'list').split('\n')).toHaveLength(2);
    }
    for (const { dir, before } of [afterMerge, afterUpdate, afterCommit])
      expect([git(dir, 'rev-parse', 'HEAD^'), git(dir, 'status', '--porcelain')]).toEqual([before.head, '']);
    expect(
      await Promise.all([afterMerge, afterUpdate, afterCommit].map(({ ending }) => ending())),
    ).toMatchObject([
      { status: 'done', detail: 'Merged into main.' },
      { status: 'done', detail: 'Updated from the base branch.' },
      { status: 'done', detail: `Committed as ${git(afterCommit.dir, 'rev-parse', '--short=7', 'HEAD')}.` },
    ]);
    expect(readdirSync(join(reprise.home, 'merges'))).toEqual([]);
  },
);

it('takes back a merge whose git was killed too, and keeps what the owner has edited since', async () => {
  const { dir, before, ending } = await heldIn('files', 'merge');
  const children = reprise.descendants();
  await reprise.kill();
  await reprise.sandbox.killProcesses((pid) => !children.includes(pid));
  expect(existsSync(join(dir, '.git/index.lock'))).toBe(true);
  const edits = { edited: 'the owner’s\n', local: 'the owner’s\n' };
  writeFiles(dir, { ...edits, slow: 'ne' });

  await reprise.start();

  expect(contentsOf(dir)).toEqual({ ...before.files, ...contentsOf(reprise.sandbox.folder(edits)) });
  expect(await ending()).toMatchObject({ code: 'operation_cut', files: ['edited', 'local'] });
  expect(existsSync(join(dir, '.git/index.lock'))).toBe(false);
});
