import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commit, git } from '../support/git.js';
import { writeFiles } from '../support/sandbox.js';
import { sharedServices } from '../support/services.js';
import { turnIn, worktree } from '../support/worktree.js';

const reprise = sharedServices();
type Call = Awaited<ReturnType<typeof worktree>>['call'];

async function linesIn(call: Call, query: Record<string, string>): Promise<string[]> {
  const { patch } = (await call('GET', `/changes/patch?${new URLSearchParams(query).toString()}`)).body;
  return patch.match(/^[+-]\w.*/gm) ?? [];
}

describe.concurrent('a diff', () => {
  it('keeps a file apart from the folder that replaced it, or that it replaced', async () => {
    const long = 'a line\n'.repeat(20);
    const { workspace, call } = await worktree(reprise, {
      swapped: 'file\n',
      'back/inner': 'inner\n',
      moved: long,
    });
    const command = 'rm -r swapped back && mkdir swapped && echo folder > swapped/inner && echo plain > back';
    const turnId = await turnIn(workspace, { do: 'run', command });

    for (const comparison of [{}, { only: 'uncommitted' }, { turnId }] as Record<string, string>[]) {
      const paths = ['swapped', 'swapped/inner', 'back', 'back/inner'];
      expect(await Promise.all(paths.map((path) => linesIn(call, { ...comparison, path })))).toEqual([
        ['-file'],
        ['+folder'],
        ['+plain'],
        ['-inner'],
      ]);
    }
    expect((await call('GET', '/changes/patch?path=swapped')).body.summary).toBe('0\t1\tswapped');

    rmSync(join(workspace.dir, 'moved'));
    writeFiles(workspace.dir, { 'moved/here': `${long}last\n`, 'moved/other': 'other\n' });
    expect(await linesIn(call, { path: 'moved/here', oldPath: 'moved' })).toEqual(['+last']);
  });

  it.runIf(process.platform === 'linux')('shows the lines of each name that is not UTF-8', async () => {
    const { workspace, call } = await worktree(reprise);
    const names = { 'caf\xe9 [1].txt': 'acute', 'caf\xe8 [1].txt': 'grave', 'cafe [1].txt': 'plain' };
    for (const [name, text] of Object.entries(names))
      writeFileSync(Buffer.from(join(workspace.dir, name), 'latin1'), `${text}\n`);

    const paths: string[] = (await call('GET', '/changes')).body.items.map(({ path }) => path);

    expect(paths).toEqual(['cafe [1].txt', 'caf\\350 [1].txt', 'caf\\351 [1].txt']);
    expect(await Promise.all(paths.map((path) => linesIn(call, { path })))).toEqual([
      ['+plain'],
      ['+grave'],
      ['+acute'],
    ]);
  });

  it('that is empty says so if the base has the branch’s changes, whoever merged them', async () => {
    const { repository, workspace, branch, call } = await worktree(reprise);
    const changes = async () => (await call('GET', '/changes')).body;
    commit(repository, { elsewhere: 'the base moves on' });
    expect(await changes()).toEqual({ items: [], total: 0 });

    commit(workspace.dir, { work: 'done' });
    git(repository, 'merge', branch);
    expect(await changes()).toEqual({ items: [], total: 0, mergedInto: 'main' });

    workspace.write('more', 'work');
    expect(await changes()).toEqual({ items: [expect.objectContaining({ path: 'more' })], total: 1 });
  });
});
