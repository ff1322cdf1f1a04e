import { expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { ids, ONE_START_AT_A_TIME, resumeRunsOf, secondStartOf } from '../support/resume-runs.js';
import { isRunning } from '../support/processes.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({ config: ONE_START_AT_A_TIME });
const { interrupted, outcomeOf, resume } = resumeRunsOf(reprise);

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
