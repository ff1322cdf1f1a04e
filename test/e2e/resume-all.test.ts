import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Chat } from '../support/chat.js';
import { demoAgent, script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { isRunning } from '../support/processes.js';
import { until } from '../support/until.js';

const reprise = sharedReprise({
  config: {
    coldStartConcurrency: 1,
    agents: { gated: demoAgent({ waitFor: 'open' }), fragile: demoAgent({ exitUnless: 'open' }) },
  },
});

const ids = (...chats: Chat[]) => chats.map(({ id }) => id);
const resume = (...chats: Chat[]) => reprise.api.post('/sessions/resume-all', { sessionIds: ids(...chats) });

/** A `gated` agent will hang at its next start, and a `fragile` one exit, until the file `open` is back. */
async function interrupted(agent = 'demo'): Promise<Chat> {
  const chat = await reprise.chat(undefined, { agent });
  chat.workspace.write('open');
  await chat.send(script({ do: 'crash' }, 'Resumed.'));
  await chat.until('interrupted');
  rmSync(join(chat.workspace.dir, 'open'));
  return chat;
}

const secondStartOf = (chat: Chat) => expect.poll(() => chat.journal.of('start')).toHaveLength(2);

/** The outcome of a run, which the log must announce exactly once. */
async function outcomeOf(runId: string) {
  const run = await until(async () => {
    const view = await reprise.api.get(`/resume-runs/${runId}`);
    expect(view.status).toBe('finished');
    return view;
  });
  const announced = await reprise.api.events({ type: 'ResumeAllFinished' });
  expect(announced.filter(({ data }) => 'runId' in data && data.runId === runId)).toHaveLength(1);
  return run;
}

it('resumes exactly the sessions that the sidebar counts, and then has nothing to do', async () => {
  const [first, second, archived, dismissed] = [
    await interrupted(),
    await interrupted(),
    await interrupted(),
    await interrupted(),
  ];
  await reprise.api.post(`${archived.workspace.path}/archive`);
  await dismissed.stop();
  const { resumableCount } = await reprise.api.get('/overview');

  const { status, body } = await reprise.api.call('POST', '/sessions/resume-all');

  expect([status, body.total, resumableCount]).toEqual([202, 2, 2]);
  expect(await outcomeOf(body.runId)).toMatchObject({ resumed: ids(first, second), skipped: [], failed: [] });
  await Promise.all([first.until('idle'), second.until('idle')]);
  expect(await reprise.api.call('POST', '/sessions/resume-all')).toMatchObject({
    status: 200,
    body: { runId: null, total: 0 },
  });
});

it('answers before any agent starts, and points a second press to the first run', async () => {
  const chat = await interrupted('gated');

  const { runId } = await resume(chat);
  const second = await reprise.api.call('POST', '/sessions/resume-all');

  expect(second).toMatchObject({ status: 409, body: { code: 'resume_all_running', runId, total: 1 } });
  await secondStartOf(chat);
  expect(await reprise.api.get(`/resume-runs/${runId}`)).toMatchObject({ status: 'running', resumed: [] });
  chat.workspace.write('open');
  expect(await outcomeOf(runId)).toMatchObject({ resumed: [chat.id] });
});

it('reports each session that fails, has moved on or must wait, and resumes the rest', async () => {
  const [failing, movedOn, blocked, fine] = [
    await interrupted('fragile'),
    await interrupted(),
    await interrupted(),
    await interrupted(),
  ];
  await movedOn.continue();
  await movedOn.until('idle');
  const writer = await blocked.workspace.chat(script({ do: 'wait', path: 'go' }, 'Done.'));
  await writer.reaches('wait');

  const { runId } = await resume(failing, movedOn, blocked, fine);

  expect(await outcomeOf(runId)).toMatchObject({
    total: 4,
    resumed: [fine.id],
    failed: [{ sessionId: failing.id, error: expect.stringContaining('not to start without open') }],
    skipped: [{ sessionId: movedOn.id, code: 'turn_not_failed' }],
    waiting: [{ sessionId: blocked.id, reason: 'workspace' }],
    needsOwner: [{ sessionId: failing.id }],
  });
  blocked.workspace.write('go');
  await blocked.until({ status: 'idle', lastOutcome: 'completed' });
});

it('returns the sessions not yet started to interrupted when it is cancelled', async () => {
  const [started, starting, queued] = [await interrupted(), await interrupted('gated'), await interrupted()];
  const { runId } = await resume(started, starting, queued);
  await secondStartOf(starting);

  await reprise.api.delete(`/resume-runs/${runId}`);

  expect(await outcomeOf(runId)).toMatchObject({
    cancelled: true,
    resumed: [started.id],
    skipped: ids(starting, queued).map((sessionId) => ({ sessionId, code: 'resume_cancelled' })),
  });
  for (const chat of [starting, queued]) {
    expect(await chat.view()).toMatchObject({ status: 'interrupted', resumable: true });
    expect(chat.journal.of('prompt')).toHaveLength(1);
    expect(chat.journal.pids().filter(isRunning)).toEqual([]);
  }
});

it('ends once across a crash: the start that was cut fails, and the rest resume', async () => {
  const [starting, queued] = [await interrupted('gated'), await interrupted()];
  const { runId } = await resume(starting, queued);
  await secondStartOf(starting);

  await reprise.crashAndRestart();

  expect(await outcomeOf(runId)).toMatchObject({
    resumed: [queued.id],
    failed: [{ sessionId: starting.id }],
  });
  await queued.until('idle');
  expect(await queued.texts('agent')).toEqual(['Resumed.']);
  expect(await starting.view()).toMatchObject({ status: 'interrupted', resumable: true });
});
