import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { reportersTo, review } from '../support/reviews.js';
import { until } from '../support/until.js';
import { claude, limitHeaders } from './support/claude.js';
import { codex } from './support/codex.js';
import { areChosen } from './support/real-agent.js';
import { stage } from './support/stage.js';

describe.runIf(areChosen(claude, codex))('Claude beside Codex', () => {
  const { reprise, model } = stage([claude, codex]);

  it('has Claude’s work reviewed by Codex, and returns the report to Claude’s conversation', async () => {
    const workspace = await reprise.workspace({
      path: reprise.repository(),
      settings: { permissionMode: 'edits' },
    });
    const findings = [{ title: 'Add, do not subtract', severity: 'blocker', detail: 'See sum.js.' }];
    model.on('Codex did not approve', 'Codex is right.');
    model.on(
      'Your job is the review',
      codex.mcp('submit_review', { approved: false, findings }),
      'The sum subtracts.',
    );
    model.on('Write the sum', claude.write(join(workspace.dir, 'sum.js'), 'a - b\n'), 'Written.');
    const author = await workspace.chat('Write the sum');
    await author.until({ lastOutcome: 'completed' });

    const reviewer = await review(workspace, undefined, { settings: { agent: 'codex' } });

    await until(async () => expect(await author.texts('agent')).toEqual(['Written.', 'Codex is right.']));
    expect(model.requestsWith('+a - b')[0]).toMatchObject({ url: '/v1/responses' });
    expect(model.requestsWith('<report>\\nThe sum subtracts.')).toMatchObject([
      { url: expect.stringContaining('/v1/messages') },
    ]);
    expect(model.lastHeard('Codex did not approve', 'assistant')).toContain('Written.');
    expect(await reviewer.view()).toMatchObject({ review: { verdict: { approved: false, findings } } });
    expect(await reportersTo(author)).toEqual([reviewer.id]);
  });

  it('shows Claude’s early warning until it is withdrawn, and pauses nothing', async () => {
    const resetAt = Math.round(Date.now() / 1000) + 5 * 24 * 3600;
    const view = async () => (await reprise.api.get('/agents')).items.find(({ id }) => id === 'claude');
    const week = (utilization: string) => ({
      'anthropic-ratelimit-unified-7d-utilization': utilization,
      'anthropic-ratelimit-unified-7d-reset': String(resetAt),
    });
    model.on('Carry on', 'Done.');
    model.headers = {
      ...limitHeaders('allowed_warning', resetAt),
      ...week('0.91'),
      'anthropic-ratelimit-unified-7d-surpassed-threshold': '0.75',
    };

    const chat = await reprise.chat('Carry on');
    await chat.until({ status: 'idle', lastOutcome: 'completed' });

    const quotaWarning = { utilization: 0.91, resetAt: new Date(resetAt * 1000).toISOString() };
    expect(await view()).toMatchObject({ quotaUntil: null, quotaWarning });

    model.headers = { ...limitHeaders('allowed', resetAt), ...week('0.01') };
    await chat.send('Carry on');
    await expect.poll(view).toMatchObject({ quotaWarning: null });
  });

  it('keeps to the permission mode when Codex calls its tools from a script, as its newer models do', async () => {
    const workspace = await reprise.workspace({ settings: { agent: 'codex', ...codex.settings } });
    const patch = '*** Begin Patch\n*** Add File: note.txt\n+Noted\n*** End Patch';
    const code = `await tools.mcp__reprise__create_task({ title: 'Noted' }); await tools.apply_patch(${JSON.stringify(patch)});`;
    model.on('Take a note', { name: 'exec', arguments: { code } }, 'It is noted.');

    const chat = await workspace.chat('Take a note');

    expect(await chat.answer('allow')).toMatchObject({ kind: 'edit' });
    await chat.until({ status: 'idle', lastOutcome: 'completed' });
    expect(workspace.read('note.txt')).toBe('Noted\n');
    expect((await reprise.api.get(`${workspace.path}/tasks`)).items).toMatchObject([{ title: 'Noted' }]);
  });

  it('fails Codex’s turn at a plain 429, also after it has done some work, and completes the next', async () => {
    model.on('Count the files', codex.run('echo $((6 * 7))-files'));
    model.refuse('42-files', { status: 429, body: { error: { message: 'Slow down.' } } });

    const chat = await reprise.chat('Count the files', { agent: 'codex' });

    expect(await chat.until({ lastOutcome: expect.any(String) })).toMatchObject({
      lastOutcome: 'failed',
      cause: 'transient',
      detail: expect.stringContaining('429'),
    });
    model.forget();
    model.on('Once more', 'There are 42.');
    await chat.send('Once more');
    await chat.until({ status: 'idle', lastOutcome: 'completed' });
  });
});
