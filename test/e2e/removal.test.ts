import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { delegate, subagent } from '../support/crews.js';
import { query } from '../support/database.js';
import { claim, mcp, script } from '../support/demo-agent.js';
import { commit, git, initRepository } from '../support/git.js';
import { expectReplayToMatch, sharedReprise } from '../support/lifecycle.js';
import { isRunning } from '../support/processes.js';
import { publish } from '../support/publisher.js';
import { writeFiles } from '../support/sandbox.js';
import { openStreams } from '../support/streams.js';
import type { Workspace } from '../support/workspace.js';
import { busyCheckout, contentsOf, makeMess, TRACKED, turnIn, worktree } from '../support/worktree.js';

const reprise = sharedReprise();

async function remove(workspace: Workspace, more = '') {
  const { branch, name } = await workspace.view();
  await reprise.api.delete(`${workspace.path}?confirm=${encodeURIComponent(branch ?? name)}${more}`);
  await expect
    .poll(() => reprise.api.events({ workspaceId: workspace.id, type: 'WorkspaceDeleted' }))
    .toHaveLength(1);
  return (await reprise.api.events({ workspaceId: workspace.id, type: 'WorkspaceDeleted' }))[0].data;
}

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

  it('leaves its text in no table, search result, export or stream', async () => {
    const word = 'zebracorn';
    const { workspace, branch, call } = await worktree(reprise, undefined, {
      name: `The ${word} job`,
      checks: [{ name: word, command: `echo ${word}` }],
    });
    const { storedEvents } = await openStreams(reprise.nats.url);
    const task = { body: { title: word, key: word }, headers: { 'idempotency-key': 'once' } };
    await reprise.api.call('POST', `${workspace.path}/tasks`, task);
    const verification = { method: word, summary: word, checks: [{ name: word, status: 'passed' }] };
    // The second claim changes nothing, and the third is refused with the word in its reason.
    for (const taskKey of [word, word, 'none'])
      await publish(reprise, 'TaskMarkedDone', { branch, taskKey, verification });
    await call('POST', '/sessions', { settings: { agent: word } });
    await call('POST', '/comments', { path: 'a', line: 1, text: word });
    await call('POST', '/crons', { expression: '0 0 1 1 *', prompt: word });
    await fetch(`${reprise.url}/api${workspace.path}/uploads`, {
      method: 'POST',
      headers: { authorization: `Bearer ${reprise.token}`, 'content-type': 'image/png' },
      body: word,
    });
    await turnIn(workspace, word, { do: 'tool', output: word }, mcp('ask_owner', { question: word }));
    const running = await workspace.chat(script(word, { do: 'ask', kind: 'execute', command: word }), {
      settings: { permissionMode: 'ask' },
    });
    await running.until('waiting');
    const bystander = await reprise.chat(script('Still here.'));
    const traces = async () => {
      const tables = await query(
        reprise.postgres.url,
        `select tablename from pg_tables where schemaname = 'public'`,
      );
      const holding = (table) =>
        query(reprise.postgres.url, `select from "${table}" row where row::text ~* $1`, [
          `${word}|${Buffer.from(word).toString('hex')}`,
        ]);
      const found = await Promise.all(
        tables.map(async ({ tablename }) => ((await holding(tablename)).length > 0 ? tablename : [])),
      );
      const elsewhere = {
        search: (await reprise.api.get(`/search?q=${word}`)).items,
        stream: await storedEvents(),
        export: (await reprise.cli(['export', '-'])).stdout,
      };
      return [
        ...found.flat(),
        ...Object.keys(elsewhere).filter((place) => JSON.stringify(elsewhere[place]).includes(word)),
      ];
    };
    expect(await traces()).toEqual(
      expect.arrayContaining(['events', 'receipts', 'entries', 'uploads', 'search', 'stream', 'export']),
    );

    await remove(workspace);

    await expect
      .poll(async () => (await storedEvents()).filter(({ subject }) => subject === workspace.id).at(-1)?.type)
      .toBe('WorkspaceDeleted');
    expect(await traces()).toEqual([]);
    expect(await reprise.api.call('GET', running.path)).toMatchObject({ status: 404 });
    expect(await reprise.api.call('POST', `${workspace.path}/tasks`, task)).toMatchObject({
      status: 201,
      body: {},
    });
    expect(await reprise.api.events({ workspaceId: workspace.id, type: 'TaskCreated' })).toMatchObject([
      { erased: true, actor: 'owner' },
    ]);
    await bystander.until({ lastOutcome: 'completed' });
    expect(await reprise.cli(['replay', '--verify'])).toMatchObject({ exitCode: 0 });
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
