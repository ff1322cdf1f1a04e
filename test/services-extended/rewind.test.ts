import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { git, initRepository } from '../support/git.js';
import { writeFiles } from '../support/sandbox.js';
import { sharedServices } from '../support/services.js';
import { busyCheckout, contentsOf, makeMess, TRACKED, turnIn, worktree } from '../support/worktree.js';

const reprise = sharedServices();

describe.concurrent('a rewind', () => {
  it('and its undo bring files back byte for byte, and touch no checkout, index, stash or branch', async () => {
    const { repository, workspace, branch, operate, call } = await worktree(reprise, TRACKED);
    const checkout = busyCheckout(repository);
    const gitState = () => [
      checkout(),
      git(workspace.dir, 'ls-files', '--stage'),
      git(repository, 'rev-parse', branch),
    ];
    const [before, atStart] = [gitState(), contentsOf(workspace.dir)];
    const chat = await workspace.chat();
    const go = join(reprise.sandbox.folder(), 'go');
    const { messageId: turnId } = await chat.send(script({ do: 'wait', path: go }, 'Done.'));
    await chat.reaches('wait');
    makeMess(workspace.dir);
    writeFileSync(go, '');
    await chat.until({ lastOutcome: 'completed' });
    const afterTurn = contentsOf(workspace.dir);
    rmSync(join(workspace.dir, 'swapped'), { recursive: true });
    writeFiles(workspace.dir, { swapped: 'a file again', 'by/hand.txt': 'never in a turn\r\n' });
    const byHand = contentsOf(workspace.dir);
    expect((await call('POST', '/rewind/undo')).body).toMatchObject({ code: 'nothing_to_undo' });

    expect(await operate('/rewind', { turnId })).toMatchObject({ status: 'done' });
    expect(contentsOf(workspace.dir)).toEqual(afterTurn);
    await operate('/rewind/undo');
    expect(contentsOf(workspace.dir)).toEqual(byHand);
    await operate('/rewind', { turnId, to: 'before' });
    expect(contentsOf(workspace.dir)).toEqual(atStart);
    await operate('/rewind/undo');
    expect(contentsOf(workspace.dir)).toEqual(byHand);

    expect(gitState()).toEqual(before);
  });

  it('spares ignored files and inner repositories, whichever way the rules have changed', async () => {
    const { workspace, operate } = await worktree(reprise);
    writeFiles(workspace.dir, { '.env': 'old', cache: 'a file', 'later/first': 'saved' });
    const turnId = await turnIn(workspace);
    rmSync(join(workspace.dir, 'cache'));
    const spared = { '.env': 'new secret', 'cache/data': 'costly', 'build/out': 'built' };
    writeFiles(workspace.dir, { ...spared, '.gitignore': '.env\ncache/\nbuild/\n' });
    mkdirSync(join(workspace.dir, 'inner'));
    initRepository(join(workspace.dir, 'inner'), { own: 'its own' });
    initRepository(join(workspace.dir, 'later'), { first: 'now its own', second: 'too' });
    const before = contentsOf(workspace.dir);

    expect(await operate('/rewind', { turnId })).toMatchObject({ status: 'done', files: ['.env', 'cache'] });
    const { '.gitignore': _, ...withoutRules } = before;
    expect(contentsOf(workspace.dir)).toEqual(withoutRules);

    await operate('/rewind/undo');
    expect(contentsOf(workspace.dir)).toEqual(before);
  });

  it('in a part of the owner’s own repository spares what that ignores from outside', async () => {
    const repository = reprise.repository({ '.gitignore': '.env\n', 'part/code': 'one' });
    writeFiles(repository, { '.git/info/exclude': 'my notes*\n' });
    const workspace = await reprise.workspace({ path: join(repository, 'part'), isolation: 'none' });
    const turnId = await turnIn(workspace);
    writeFiles(workspace.dir, { '.env': 'secret', 'my notes [1]': 'mine', code: 'two' });

    await reprise.api.post(`${workspace.path}/rewind`, { turnId });

    expect(['.env', 'my notes [1]', 'code'].map((name) => workspace.read(name))).toEqual([
      'secret',
      'mine',
      'one',
    ]);
  });

  it('works in a plain folder, is refused while the agent works, and is told to the agent once', async () => {
    const workspace = await reprise.workspace();
    const chat = await workspace.chat();
    const { messageId: turnId } = await chat.send(script({ do: 'write', path: 'a', text: 'first' }, 'Done.'));
    await chat.send(script({ do: 'write', path: 'a', text: 'second' }, { do: 'hang' }));
    await chat.reaches('hang');
    const rewind = () => reprise.api.call('POST', `${workspace.path}/rewind`, { body: { turnId } });
    expect((await rewind()).body).toMatchObject({ code: 'workspace_busy' });
    await chat.stop();
    await chat.until('idle');

    await rewind();
    await Promise.all([chat.send(script('Next.')), chat.send(script('And next.'))]);
    await chat.until('idle');

    expect(workspace.read('a')).toBe('first');
    expect(chat.journal.of('prompt').map(({ context }) => context.join().includes('has rewound'))).toEqual([
      false,
      false,
      true,
      false,
    ]);
    expect(
      (await reprise.api.get(`${workspace.path}/checkpoints`)).items.map(({ changedFiles }) => changedFiles),
    ).toEqual([true, true, false, false]);
  });
});
