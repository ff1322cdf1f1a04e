import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect, it } from 'vitest';
import { claim, script } from '../support/demo-agent.js';
import { git } from '../support/git.js';
import { writeFiles } from '../support/sandbox.js';
import { sharedServices } from '../support/services.js';
import type { Workspace } from '../support/workspace.js';

const reprise = sharedServices({
  beforeStart: ({ sandbox }) =>
    writeFiles(sandbox.env.HOME, {
      '.gitconfig': `[core]\nautocrlf = true\n[filter "shout"]\nclean = touch ${sandbox.root}/filter-ran && tr a-z A-Z\n`,
    }),
});

/** Plays a turn, and gives the files of its checkpoint as git stored them. */
async function savedByTurn(workspace: Workspace, gitDir: string) {
  await (await workspace.chat(script('Done.'))).until({ status: 'idle', lastOutcome: 'completed' });
  const [ended] = await reprise.api.events({ workspaceId: workspace.id, type: 'TurnEnded' });
  const ref = `refs/reprise/checkpoints/${workspace.id}/${ended?.type === 'TurnEnded' && ended.data.turnId}`;
  const names = git(gitDir, 'ls-tree', '-r', '-z', '--name-only', ref).split('\0').filter(Boolean);
  const bytesOf = (name: string) =>
    execaSync('git', ['cat-file', 'blob', `${ref}:${name}`], { cwd: gitDir, stripFinalNewline: false })
      .stdout;
  return Object.fromEntries(names.map((name) => [name, bytesOf(name)]));
}

const ownStore = ({ id }: Workspace) => join(reprise.home, 'checkpoints', id);

describe.concurrent('a turn’s checkpoint', () => {
  it.each(['worktree', 'none'] as const)(
    'holds all but ignored files, byte for byte, and leaves git’s state alone (isolation %s)',
    async (isolation) => {
      const path = reprise.repository({ 'edited.txt': 'old\n', 'deleted.txt': '', '.gitignore': '*.log\n' });
      const workspace = await reprise.workspace({ path, isolation });
      const { dir } = await workspace.until('ready');
      workspace.write('edited.txt', 'stashed\n');
      git(dir, 'stash');
      git(dir, 'rm', '--quiet', 'deleted.txt');
      const files = {
        '.gitattributes': '*.txt text eol=lf ident\n*.md filter=shout\n',
        'edited.txt': 'one\r\ntwo $Id: kept $\r\n',
        'new folder/grüße.md': 'quiet\r\n',
        'plain.csv': 'a,b\r\n',
      };
      writeFiles(dir, { ...files, 'debug.log': 'ignored' });
      const stateOfGit = () => ({
        index: readFileSync(resolve(dir, git(dir, 'rev-parse', '--git-path', 'index'))),
        head: git(dir, 'symbolic-ref', 'HEAD'),
        refs: git(dir, 'for-each-ref', 'refs/heads', 'refs/stash'),
      });
      const before = stateOfGit();

      const saved = await savedByTurn(workspace, ownStore(workspace));

      expect(saved).toEqual({ ...files, '.gitignore': '*.log\n' });
      expect(stateOfGit()).toEqual(before);
      expect(existsSync(join(reprise.sandbox.root, 'filter-ran'))).toBe(false);
    },
  );

  it('of a plain folder is kept in the home, and adds nothing to the folder', async () => {
    const files = { '.gitignore': 'cache\n', 'notes.txt': 'text\r\n' };
    const path = reprise.sandbox.folder({ ...files, 'cache/big': '' });
    const workspace = await reprise.workspace({ path, isolation: 'none' });

    expect(await savedByTurn(workspace, ownStore(workspace))).toEqual(files);
    expect(readdirSync(path).toSorted()).toEqual(['.gitignore', 'cache', 'notes.txt']);
  });
});

it('finds every edited, added and deleted file that a protected pattern matches, and no other', async () => {
  const guarded = [
    'ci/deep/run.yml',
    'root.test.js',
    'src/deep/a.snap',
    'src/deep/b.test.js',
    'with space.json',
  ];
  const names = [...guarded, 'src/deep/b.js', 'circle.js'];
  const path = reprise.repository(Object.fromEntries([...names, 'ci/gone.yml'].map((name) => [name, 'old'])));
  const edits = [...names, 'ci/new.yml'].map((name) => ({ do: 'write', path: name, text: 'new' }) as const);
  const loop = await reprise.loop(
    { work: [[...edits, { do: 'run', command: 'rm ci/gone.yml' }, claim()]] },
    { path, protectedPaths: ['./ci/', '**/*.test.js', '*.snap', 'with space.json'] },
  );

  await loop.startOn(['Work'], { limits: { maxIterations: 1 } });
  await loop.until('blocked');

  expect((await loop.events('ChecksFinished')).at(-1)).toMatchObject({
    protectedChanges: [...guarded, 'ci/gone.yml', 'ci/new.yml'].toSorted(),
  });
  expect(await loop.events('TaskReopened')).toMatchObject([{ cause: 'protected_changed' }]);
});
