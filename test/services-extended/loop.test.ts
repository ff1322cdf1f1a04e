import { describe, expect, it } from 'vitest';
import { SAMPLE_FILES } from '../../apps/cli/src/demo/sample-project.js';
import { demoAgent } from '../support/demo-agent.js';
import { git } from '../support/git.js';
import { sharedServices } from '../support/services.js';

const reprise = sharedServices({ config: { agents: { brisk: demoAgent({ wordMs: 0 }) } } });
const settings = { agent: 'brisk' };

describe.concurrent('the demo agent, with no script', () => {
  it('takes five failing tests from a goal to completed, though its first final claim is false', async () => {
    const path = reprise.repository(Object.fromEntries(SAMPLE_FILES));
    const checks = [{ name: 'tests', command: 'node --test --test-reporter=tap' }];
    const loop = await reprise.loop({}, { path, settings, checks, protectedPaths: ['test/**'] });

    await loop.start({ goal: 'Make the tests pass.' });
    const { summary, enabled } = await loop.until('completed');

    expect(loop.purposes()).toEqual(['grooming', ...Array(5).fill('work'), 'finalization', 'finalization']);
    expect(enabled).toBe(false);
    expect(summary).toMatchObject({ iterations: 8, checkedTasks: 1, reportedTasks: 5, changedTests: [] });
    const ran = await loop.events('CheckRan');
    expect(ran).toMatchObject(
      [5, 4, 3, 2, 1, 1, 1, 0].map((failing) => ({
        result: { output: expect.stringContaining(`# fail ${failing}`) },
      })),
    );
    expect(await loop.events('TaskReopened')).toMatchObject([{ cause: 'check_failed' }]);
    expect(loop.journal.of('prompt').at(-1)?.text).toMatch(/<last_failure>.*not ok \d+ - price/s);
    expect(loop.journal.of('prompt')[0]?.text).toMatch(/<baseline>.*# fail 5/s);
    expect(loop.journal.of('prompt').at(-1)?.text).toMatch(/<notebook>.*has its own test/s);
    expect((await loop.tasks()).filter((task) => task.isAcceptanceCriterion)).toHaveLength(1);
    const { dir } = loop.workspace;
    expect(git(dir, 'rev-list', '--count', 'main..HEAD')).toBe('5');
    expect(git(dir, 'status', '--porcelain')).toBe('');
    expect((await loop.checkRun(summary?.checkRunId)).tree).toBe(git(dir, 'rev-parse', 'HEAD^{tree}'));
  });

  it('only takes notes in any other folder, and says so', async () => {
    const loop = await reprise.loop({}, { settings });

    await loop.start({ goal: 'Write a compiler.' });
    const { summary } = await loop.until('completed');

    expect(summary).toMatchObject({ checkedTasks: 0, reportedTasks: 2 });
    expect(loop.workspace.read('DEMO_NOTES.md')).toContain('Write a compiler.');
    expect((await loop.tasks())[0]?.verification?.summary).toContain('did nothing else');
  });

  it('stops claiming a task there once a check has refuted it', async () => {
    const loop = await reprise.loop({}, { settings, checks: [{ name: 'unit', command: 'false' }] });

    await loop.startOn(['[FINAL] Verify'], { limits: { maxIterations: 3 } });
    await loop.until('blocked');

    expect(await loop.events('TaskClaimed')).toHaveLength(1);
    expect((await loop.tasks())[0]?.verification?.summary).toContain('cannot fix');
  });
});
