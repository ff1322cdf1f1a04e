import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { claim, proposal, script, scriptLoop } from '../../support/demo-agent.js';
import type { Job } from '../job.js';
import { isDone, type Scenario } from './scenario.js';

const promptsIn = (job: Job) => job.journal.of('prompt');

/** Two sessions take turns in one folder. Each message reaches its agent, and only a Continue repeats it. */
const chats: Scenario = async (job) => {
  await job.open();
  const sessions = [
    await job.clients.post(`${job.path}/sessions`),
    await job.clients.post(`${job.path}/sessions`),
  ];
  const texts = [0, 1, 2].map((count) =>
    script(job.write, { do: 'say', text: `Message ${count} of ${job.token}.`, wordMs: 50 }),
  );
  for (const [index, text] of texts.entries())
    await job.clients.post(`/sessions/${sessions[index % 2].id}/messages`, { text });
  for (const { id } of sessions) await job.until(id, isDone);
  return () => {
    for (const text of texts) {
      expect(
        promptsIn(job).filter((prompt) => prompt.text === text).length,
        'a message was sent twice',
      ).toBeLessThan(2);
      expect(
        job.wasRetyped || promptsIn(job).some((prompt) => prompt.text.includes(text)),
        'a message was lost',
      ).toBe(true);
    }
  };
};

/** An outside publisher approves stage by stage, and may cancel. */
const plan: Scenario = async (job, dice) => {
  await job.open({ checks: [job.check('true')] });
  const text = proposal(...[1, 2, 3].map(() => [job.write, 'Done.']));
  const { id: sessionId } = await job.clients.post(`${job.path}/sessions`, { mode: 'orchestrator', text });
  const wanted = 1 + dice.below(3);
  let approved = 0;
  const expectNoneUnapproved = () => {
    const asked = promptsIn(job).map((prompt) =>
      Number(/^The owner approved stage (\d+)/m.exec(prompt.text)?.[1] ?? 0),
    );
    expect(Math.max(...asked), 'a stage ran without its approval').toBeLessThanOrEqual(approved);
  };
  for (;;) {
    const { plan: view } = await job.until(
      sessionId,
      ({ status, planStatus }) => status === 'idle' && planStatus !== 'running',
    );
    expectNoneUnapproved();
    // The gateway was away when the agent called its tool.
    if (!view) await job.clients.post(`/sessions/${sessionId}/messages`, { text });
    else if (view.status !== 'awaiting') return expectNoneUnapproved;
    else {
      const action = view.currentStage < wanted ? 'go' : 'cancel';
      if (action === 'go') approved = view.currentStage + 1;
      await job.clients.publish('PlanActionRequested', { sessionId, gate: view.gate, action });
    }
  }
};

/** The agent first claims to have finished while the check still fails. */
const loop: Scenario = async (job) => {
  await job.open({ checks: [job.check('test -f proof')] });
  const prove = { do: 'write', path: 'proof', text: '' } as const;
  scriptLoop(job.reprise.loopScripts, job.dir, {
    work: [[job.write, claim()]],
    diagnostic: [[prove, claim()]],
    finalization: [[claim()], [prove, claim()]],
  });
  await job.clients.post(`${job.path}/tasks`, { title: 'Work' });
  await job.complete();
  return () => expect(existsSync(join(job.dir, 'proof')), 'a loop completed on a failing check').toBe(true);
};

const review: Scenario = async (job) => {
  await job.open();
  scriptLoop(job.reprise.loopScripts, job.dir, { report: [[job.write, 'Read.']] });
  const author = await job.clients.post(`${job.path}/sessions`, { text: script(job.write, 'Written.') });
  await job.until(author.id, isDone);
  const instructions = script(job.write, { do: 'say', text: 'A test is missing here.', wordMs: 100 });
  const reviewer = await job.clients.post(`${job.path}/reviews`, {
    instructions,
    returnToSession: true,
    settings: { permissionMode: 'auto' },
  });
  await job.until(reviewer.id, isDone);
  await job.until(author.id, isDone);
  return () => {
    const reports = promptsIn(job).filter(({ text }) => text.includes(reviewer.id));
    expect(
      reports.filter(({ text }) => text.startsWith('A review by')).length,
      'a report was doubled',
    ).toBeLessThan(2);
    expect(job.wasRetyped || reports.length > 0, 'a report was lost').toBe(true);
  };
};

/** Tasks come over HTTP, and a publisher marks them done. */
const tasks: Scenario = async (job) => {
  await job.open();
  const titles = Array.from({ length: 8 }, (_, index) => `Task ${index}`);
  for (const title of titles) {
    const { id: taskId } = await job.clients.post(`${job.path}/tasks`, { title });
    await job.clients.publish('TaskMarkedDone', { workspaceId: job.id, taskId });
  }
  return async () => {
    const { items } = await job.clients.get(`${job.path}/tasks`);
    expect(
      items.map(({ title, status }) => [title, status]),
      'a task was lost or doubled',
    ).toEqual(titles.map((title) => [title, 'done']));
  };
};

export const IN_PLAIN_FOLDERS = { chats, plan, loop, review, tasks };
