import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { NewWorkspace } from '#events';
import { demoAgent, mcp, script } from '../support/demo-agent.js';
import { commit, git } from '../support/git.js';
import { agentAccess, callTool, waitingAgent } from '../support/mcp.js';
import { hears, reportersTo, reportsHeard, review, verdict } from '../support/reviews.js';
import { writeFiles } from '../support/sandbox.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({
  config: { agents: { second: demoAgent({ wordMs: 0 }), limited: demoAgent() } },
});

async function readyWorkspace(request: Partial<NewWorkspace> = {}) {
  const workspace = await reprise.workspace(request);
  await workspace.until('ready');
  return workspace;
}

/** A session that has left an uncommitted file. */
async function author(request: Partial<NewWorkspace> = {}) {
  const workspace = await readyWorkspace(request);
  const chat = await workspace.chat(script({ do: 'write', path: 'sum.js', text: 'a - b\n' }, 'Written.'));
  await chat.until({ status: 'idle', lastOutcome: 'completed' });
  return chat;
}

describe.concurrent('a review', () => {
  it('reports once to the author’s own conversation and settings, which stays the current one', async () => {
    const settings = { agent: 'demo', model: 'demo-large', effort: 'high', permissionMode: 'edits' } as const;
    const chat = await author({ path: reprise.repository(), settings });
    const { workspace, journal } = chat;

    const first = await review(workspace, undefined, { settings: { agent: 'second', effort: 'low' } });
    const [report] = await hears(chat, 1);

    const [written, reviewed] = journal.of('prompt');
    expect(reviewed).toMatchObject({ purpose: 'review', model: 'demo-small', effort: 'low' });
    expect(reviewed?.context.join()).toContain('+a - b');
    expect(journal.of('mcp')).toMatchObject([
      { tool: 'get_changes', ok: true, output: expect.stringContaining('+a - b') },
      { tool: 'submit_review', ok: true },
    ]);
    expect(report).toMatchObject({
      conversationId: written?.conversationId,
      model: 'demo-large',
      effort: 'high',
      mode: written?.mode,
      text: expect.stringMatching(/^A review by second approved the work.*This review is scripted/s),
    });
    expect(reviewed?.conversationId).not.toBe(written?.conversationId);
    const seenByAuthor = journal.all().filter(({ pid }) => pid === report?.pid);
    expect(JSON.stringify(seenByAuthor)).not.toContain(reviewed?.conversationId);
    expect((await chat.texts('agent')).at(-1)).toContain('I have edited nothing');
    expect(git(workspace.dir, 'status', '--porcelain')).toBe('?? sum.js');
    expect(await workspace.view()).toMatchObject({ currentSessionId: chat.id, settings });
    expect(await chat.view()).toMatchObject({ settings });

    const second = await review(workspace, [verdict('Add, do not subtract'), 'One finding.']);
    const [, next] = await hears(chat, 2);

    expect(next).toMatchObject({ conversationId: written?.conversationId });
    expect(await reportersTo(chat)).toEqual([first.id, second.id]);
    expect(await reprise.api.post(`${second.path}/findings-as-tasks`)).toEqual({ added: 1 });
    expect(await reprise.api.post(`${second.path}/findings-as-tasks`)).toEqual({ added: 0 });
  });

  it('sends nothing when stopped or out of quota, and reports once it is continued', async () => {
    const chat = await author();
    const { workspace } = chat;
    const stopped = await review(workspace, [verdict('Too early'), 'Half a report.', { do: 'hang' }]);
    await stopped.reaches('hang');
    await expect(review(workspace)).rejects.toThrow('review_return_pending');
    await stopped.stop();
    await stopped.until({ lastOutcome: 'stopped', return: { toSessionId: chat.id, state: 'dropped' } });

    const limited = await review(workspace, [{ do: 'fail', message: "You've hit your usage limit" }, 'Hm.'], {
      settings: { agent: 'limited' },
    });

    expect(await limited.until('interrupted')).toMatchObject({
      cause: 'quota',
      review: { status: 'open', verdict: null },
    });
    expect([await reportersTo(chat), reportsHeard(workspace)]).toEqual([[], []]);

    await limited.continue();
    await reprise.api.delete('/agents/limited/quota');
    const [report] = await hears(chat, 1);

    expect(report?.text).toContain('A review by limited gave no verdict.');
    expect(await reportersTo(chat)).toEqual([limited.id]);
  });

  it('cuts a long report between characters, and the author can read the rest', async () => {
    const chat = await author();
    // The odd first character puts the limit in the middle of a surrogate pair.
    const reviewer = await review(chat.workspace, [
      'x',
      { do: 'say', text: { repeat: '😀', times: 99_999 } },
    ]);

    const [report] = await hears(chat, 1);

    const shown = /<report>\n(.*)\n<\/report>/.exec(String(report?.text))?.[1];
    expect(shown).toBe(`x${'😀'.repeat(11_999)}`);
    expect(report?.text).toMatch(new RegExp(`truncated.*${reviewer.id}`));

    await waitingAgent(chat.workspace);
    let [whole, before] = ['', undefined];
    do {
      const input = { session_id: reviewer.id, before };
      const page = JSON.parse((await callTool(agentAccess(chat.workspace), 'read_conversation', input)).text);
      const messages: { role: string; text: string }[] = page.messages;
      whole = messages.flatMap(({ role, text }) => (role === 'agent' ? text : [])).join('') + whole;
      before = page.next_before;
    } while (before);
    expect(whole).toBe(`x${'😀'.repeat(99_999)}`);
  });

  it('refuses the reviewer’s edit and the author’s verdict, even in a workspace that allows all', async () => {
    const workspace = await readyWorkspace({ settings: { permissionMode: 'auto' } });
    await (await workspace.chat(script(verdict(), 'Approved.'))).until({ lastOutcome: 'completed' });

    const edit = { do: 'edit', path: 'sum.js', append: 'mended' } as const;
    const reviewer = await review(workspace, [edit, verdict('Mend it'), 'No.'], { returnToSession: false });
    await reviewer.until({ lastOutcome: 'completed' });

    expect(workspace.journal.of('mcp').map(({ ok }) => ok)).toEqual([false, true]);
    expect(workspace.journal.of('permission').filter(({ kind }) => kind === 'edit')).toMatchObject([
      { answer: 'reject_once' },
    ]);
    expect(workspace.read('sum.js')).toBeUndefined();
    expect(await reprise.api.events({ workspaceId: workspace.id, type: 'VerdictGiven' })).toMatchObject([
      { data: { sessionId: reviewer.id, verdict: { approved: false } } },
    ]);
  });

  it('is refused for an unknown agent, model or effort before anything changes', async () => {
    const workspace = await readyWorkspace();
    const before = await workspace.view();

    for (const setting of ['agent', 'model', 'effort']) {
      const body = { settings: { [setting]: 'unheard-of' } };
      expect(await reprise.api.call('POST', `${workspace.path}/reviews`, { body })).toMatchObject({
        status: 400,
        body: { code: 'invalid_request', detail: expect.stringMatching(`settings.${setting}.*unheard-of`) },
      });
    }

    expect(await workspace.view()).toEqual(before);
    expect(await reprise.api.events({ workspaceId: workspace.id, type: 'SessionCreated' })).toEqual([]);
    expect(workspace.journal.of('prompt')).toEqual([]);
  });
});

describe.concurrent('get_changes', () => {
  it('shows committed, staged and untracked work in pages, and leaves the index as it was', async () => {
    const path = reprise.repository({ 'old.txt': 'old\n', '.gitignore': '*.log\n' });
    const workspace = await readyWorkspace({ path });
    const agent = await waitingAgent(workspace);
    const changes = async (input = {}) => JSON.parse((await callTool(agent, 'get_changes', input)).text);
    commit(path, { 'theirs.txt': 'on the base branch\n' });
    commit(workspace.dir, { 'committed.txt': 'committed\n' });
    git(workspace.dir, 'merge', '--no-edit', 'main');
    git(workspace.dir, 'rm', 'old.txt');
    const long = Array.from({ length: 6000 }, (_, line) => `é😀 ${line}\n`).join('');
    workspace.write('né w.txt', long);
    workspace.write('ignored.log', 'noise\n');
    const index = join(git(workspace.dir, 'rev-parse', '--absolute-git-dir'), 'index');
    const indexBefore = readFileSync(index);

    const first = await changes();
    const second = await changes({ offset: first.next_offset });

    expect(first.summary).toBe('1\t0\tcommitted.txt\n6000\t0\tné w.txt\n0\t1\told.txt');
    expect(second.next_offset).toBeNull();
    expect(first.patch + second.patch).toContain(long.replaceAll('é', '+é'));
    expect(await changes({ path: 'old.txt' })).toMatchObject({ summary: '0\t1\told.txt', next_offset: null });
    expect(readFileSync(index)).toEqual(indexBefore);
  });

  it('compares a plain folder with how it was when its workspace was made', async () => {
    const path = reprise.sandbox.folder();
    writeFiles(path, { 'kept.txt': 'kept\n' });
    const workspace = await readyWorkspace({ path, isolation: 'none' });
    const write = { do: 'write', path: 'new.txt', text: 'new\n' } as const;

    await (await workspace.chat(script(write, mcp('get_changes')))).until({ lastOutcome: 'completed' });

    const [answer] = workspace.journal.of('mcp');
    expect(answer).toMatchObject({ ok: true });
    expect(JSON.parse(String(answer?.output))).toMatchObject({
      summary: '1\t0\tnew.txt',
      patch: expect.stringContaining('+new'),
    });
  });
});
