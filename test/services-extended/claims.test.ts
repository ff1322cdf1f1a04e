import { describe, expect, it } from 'vitest';
import type { TaskClaim } from '#events';
import { claim, PASSED, script } from '../support/demo-agent.js';
import { commit, git } from '../support/git.js';
import type { Loop } from '../support/loop.js';
import { agentAccess, callTool } from '../support/mcp.js';
import { isRunning } from '../support/processes.js';
import { publish } from '../support/publisher.js';
import { sharedServices } from '../support/services.js';
import { until } from '../support/until.js';

const reprise = sharedServices();

const markDone = ({ api, workspace }: Loop, taskId: string, body: TaskClaim = {}) =>
  api.call('POST', `${workspace.path}/tasks/${taskId}/done`, { body });

/** Each gives the code of the refusal, if there is one. */
const CHANNELS: Record<string, (loop: Loop, taskId: string, body: TaskClaim) => Promise<unknown>> = {
  HTTP: async (loop, taskId, body) => (await markDone(loop, taskId, body)).body.code,
  MCP: async ({ workspace }, taskId, body) =>
    (await callTool(agentAccess(workspace), 'mark_task_done', { task_id: taskId, ...body })).code,
  NATS: async ({ workspace }, taskId, body) => {
    const receipt = await publish(reprise, 'TaskMarkedDone', { workspaceId: workspace.id, taskId, ...body });
    return receipt.ok ? undefined : receipt.code;
  },
};

describe.concurrent('a claim', () => {
  it.each(Object.entries(CHANNELS))('gets the same verdicts by %s', async (_, send) => {
    const checks = [{ name: 'unit', command: 'test ! -f broken' }];
    const loop = await reprise.loop({ work: [[{ do: 'wait', path: 'broken' }, 'Done.']] }, { checks });
    const work = await loop.addTask({ title: 'Work' });
    const final = await loop.addTask({ title: '[FINAL] Verify' });
    await loop.start({ limits: { maxIterations: 1 } });
    await until(() => expect(loop.journal.of('step')).toHaveLength(1));
    const verification = PASSED;
    const notRun = { ...PASSED, checks: [...PASSED.checks, { name: 'e2e', status: 'not_run' as const }] };

    expect([
      await send(loop, work.id, {}),
      await send(loop, work.id, { verification: notRun }),
      await send(loop, 'no-such-task', { verification }),
      await send(loop, final.id, { verification }),
      await send(loop, work.id, { verification }),
      await send(loop, work.id, { verification }),
    ]).toEqual([
      'verification_required',
      'verification_failed',
      'task_not_found',
      'finalization_blocked',
      undefined,
      undefined,
    ]);
    expect(await loop.events('TaskClaimed')).toHaveLength(1);
    expect((await loop.tasks())[0]).toMatchObject({ status: 'verifying', verification });

    loop.workspace.write('broken');
    await loop.task({ id: work.id, status: 'pending', failure: 'The check “unit” failed with exit code 1.' });
  });

  it('is stale if it names a commit behind the branch’s tip', async () => {
    const loop = await reprise.loop({}, { path: reprise.repository() });
    const { dir, branch } = await loop.workspace.view();
    const { id } = await loop.addTask({ title: 'Build', key: 'build' });
    const old = git(dir, 'rev-parse', 'HEAD');
    const tip = commit(dir, { 'new.txt': '' });

    await publish(reprise, 'TaskMarkedDone', { branch, taskKey: 'build', commit: old });
    await loop.task({ id, status: 'pending', failure: expect.stringContaining(tip) });
    await publish(reprise, 'TaskMarkedDone', { branch, taskKey: 'build', commit: tip.slice(0, 7) });

    await loop.task({ id, status: 'done', evidence: 'reported' });
    expect(await loop.events('TaskReopened')).toMatchObject([{ cause: 'stale' }]);
  });
});

describe.concurrent('a check', () => {
  it('that hangs is ended at its time-out, with its children', async () => {
    const stubborn = `node -e "const child = require('child_process').spawn('sh', ['-c', 'trap \\"\\" TERM; sleep 600'], { detached: true, stdio: 'inherit' }); console.log(process.pid, child.pid)"`;
    const checks = [{ name: 'endless', command: stubborn, timeoutSeconds: 5 }];
    const loop = await reprise.loop({}, { checks });
    const { id } = await loop.addTask({ title: 'Work' });

    await markDone(loop, id);
    const { checkRunId } = await loop.task({
      status: 'pending',
      failure: expect.stringContaining('time-out'),
    });

    const [result] = (await loop.checkRun(checkRunId)).results;
    expect(result).toMatchObject({ passed: false, timedOut: true, exitCode: null });
    const pids = result?.output.match(/\d+/g)?.map(Number);
    expect(pids).toHaveLength(2);
    expect(pids?.filter(isRunning)).toEqual([]);
  });

  it('that writes files does not reopen finalization', async () => {
    const checks = [{ name: 'coverage', command: 'echo run >> test/coverage.txt' }];
    const path = reprise.repository({ 'test/unit.js': '' });
    const loop = await reprise.loop(
      { finalization: [[claim()]] },
      { path, checks, protectedPaths: ['test'] },
    );

    await loop.startOn(['[FINAL] Verify']);

    expect(await loop.until('completed')).toMatchObject({ iteration: 1 });
    expect(loop.workspace.read('test/coverage.txt')).toBe('run\nrun\n');
    expect(await loop.events('TaskReopened')).toEqual([]);
  });
});

it('keeps a file protected that a formatter among the checks rewrote', async () => {
  const path = reprise.repository({ 'test/a.txt': 'untidy' });
  const checks = [{ name: 'format', command: 'sed -i s/untidy/tidy/ test/a.txt' }];
  const loop = await reprise.loop(
    { work: [[claim()]], finalization: [[{ do: 'write', path: 'test/a.txt', text: 'gutted' }, claim()]] },
    { path, checks, protectedPaths: ['test'] },
  );

  await loop.startOn(['Work']);

  await expect.poll(async () => (await loop.events('TaskReopened')).length).toBeGreaterThan(0);
  expect(await loop.tasks()).toMatchObject([
    { status: 'done' },
    { failure: expect.stringContaining('test/a.txt') },
  ]);
  await reprise.api.delete(`${loop.workspace.path}/auto-loop`);
});

describe.concurrent('a done finalization', () => {
  async function playTurn({ workspace }: Loop, text: string) {
    const chat = await workspace.chat(script({ do: 'write', path: 'code.txt', text }, 'Saved.'));
    await chat.until({ status: 'idle', lastOutcome: 'completed' });
  }

  async function finalized(checks: { name: string; command: string }[]) {
    const loop = await reprise.loop({}, { path: reprise.repository({ 'code.txt': 'same' }), checks });
    await markDone(loop, (await loop.addTask({ title: '[FINAL] Verify' })).id, { verification: PASSED });
    await loop.task({ status: 'done' });
    return loop;
  }

  it('outlasts a turn that changes nothing, and is reopened by one that changes a file', async () => {
    const loop = await finalized([{ name: 'build', command: 'echo built >> build.log' }]);

    await playTurn(loop, 'same');
    expect(await loop.tasks()).toMatchObject([{ status: 'done', evidence: 'checked' }]);
    await playTurn(loop, 'other');

    expect(await loop.tasks()).toMatchObject([{ status: 'pending', evidence: null, verification: null }]);
    expect(await loop.events('TaskReopened')).toMatchObject([{ cause: 'tree_changed' }]);
  });

  it.each([
    { text: 'same', status: 'done' },
    { text: 'other', status: 'pending' },
  ])(
    'with no check is $status after the workspace’s first turn writes the $text text',
    async ({ text, status }) => {
      const loop = await finalized([]);

      await playTurn(loop, text);

      expect(await loop.tasks()).toMatchObject([{ status }]);
    },
  );
});
