import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { loopProjector } from '../../libs/domain/src/automation/loop-state/projection.js';
import * as nextTasks from '../../libs/domain/src/automation/loops/next-task.js';
import { turnProjector } from '../../libs/domain/src/core/turns/projection.js';
import { checkProjector } from '../../libs/domain/src/proof/checks/projection.js';
import { claim, script } from '../support/demo-agent.js';
import { sharedServices } from '../support/services.js';
import { until } from '../support/until.js';

// With one place, work that a fault left behind would hold up everyone.
const reprise = sharedServices({ config: { maxRunningTurns: 1 } });

/** Makes a rule throw for one workspace. Returns the way to mend it. */
function breakRule(rules, name, workspace) {
  const original = rules[name];
  const broken = vi.spyOn(rules, name).mockImplementation((...args) => {
    if (args.some((arg) => [arg.subject, arg.id].includes(workspace.id)))
      throw new Error(`${name} is broken.`);
    return original(...args);
  });
  onTestFinished(() => broken.mockRestore());
  return () => broken.mockRestore();
}

async function readyWorkspace(request) {
  const workspace = await reprise.workspace(request);
  await workspace.until('ready');
  return workspace;
}

async function expectFault(workspace, during, error) {
  await until(async () => expect((await workspace.view()).fault).toMatchObject({ during, error }));
  const { inbox } = await reprise.api.get('/overview');
  expect(inbox).toContainEqual({ kind: 'workspace', workspaceId: workspace.id, sessionId: null });
}

async function expectOthersToWork(request) {
  const chat = await (await readyWorkspace(request)).chat(script('Fine.'));
  await chat.until({ lastOutcome: 'completed' });
}

const retry = async (workspace) =>
  expect(await reprise.api.post(`${workspace.path}/retry`)).toMatchObject({ fault: null });

const LOOP = { work: [[claim()]], finalization: [[claim()]] };

describe('a rule that throws for one workspace', () => {
  it('in admission keeps only that workspace’s turn waiting, until it is retried', async () => {
    const workspace = await readyWorkspace();
    const mend = breakRule(turnProjector, 'TurnStarted', workspace);
    const chat = await workspace.chat(script('At last.'));
    await expectFault(workspace, 'admission', 'TurnStarted is broken.');
    await expectOthersToWork();
    expect(await chat.view()).toMatchObject({
      status: 'queued',
      detail: expect.stringContaining('internal error'),
    });
    expect(reprise.output).toContain('TurnStarted is broken.');

    mend();
    await retry(workspace);
    await chat.until({ lastOutcome: 'completed' });
  });

  it('at a turn’s end frees its place and its folder, and a retry ends the turn', async () => {
    const workspace = await readyWorkspace();
    const mend = breakRule(turnProjector, 'TurnEnded', workspace);
    const chat = await workspace.chat(script('Done.'));
    await expectFault(workspace, 'observation', 'TurnEnded is broken.');
    await expectOthersToWork({ path: workspace.dir, isolation: 'none' });
    expect((await reprise.api.call('POST', `${workspace.path}/retry`)).body.code).toBe('internal_error');

    mend();
    await retry(workspace);
    await chat.until({ status: 'interrupted', detail: expect.stringContaining('internal error') });
    await chat.continue();
    await chat.until({ lastOutcome: 'completed' });
  });

  it('at the end of its checks runs them again only after a retry', async () => {
    const workspace = await readyWorkspace({ checks: [{ name: 'unit', command: 'echo run >> runs' }] });
    const mend = breakRule(checkProjector, 'ChecksFinished', workspace);
    const task = await reprise.api.post(`${workspace.path}/tasks`, { title: 'Work' });
    await reprise.api.patch(`${workspace.path}/tasks/${task.id}`, { status: 'done' });
    await expectFault(workspace, 'observation', 'ChecksFinished is broken.');
    await expectOthersToWork();
    expect(workspace.read('runs')).toBe('run\n');

    mend();
    await retry(workspace);
    await until(async () =>
      expect((await reprise.api.get(`${workspace.path}/tasks`)).items).toMatchObject([
        { evidence: 'checked' },
      ]),
    );
  });

  it.each([
    ['choosing', nextTasks, 'nextTask'],
    ['recording', loopProjector, 'LoopTurnQueued'],
  ])('in %s a loop’s step blocks that loop alone, until it is resumed', async (_, rules, name) => {
    const [broken, other] = [await reprise.loop(LOOP), await reprise.loop(LOOP)];
    const mend = breakRule(rules, name, broken.workspace);
    await broken.startOn(['Work']);
    expect(await broken.until('blocked')).toMatchObject({
      reason: 'error',
      detail: expect.stringContaining(`${name} is broken.`),
    });
    await other.startOn(['Work']);
    await other.until('completed');

    mend();
    await broken.start();
    await broken.until('completed');
  });
});
