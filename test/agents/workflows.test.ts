import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SAMPLE_FILES } from '../../apps/cli/src/demo/sample-project.js';
import { BUGS, sourceOf } from '../../apps/demo-agent/src/loops/shop-bugs.js';
import { PASSED, script } from '../support/demo-agent.js';
import { git } from '../support/git.js';
import { hears, reportersTo, review } from '../support/reviews.js';
import { agents } from './support/real-agent.js';
import { stage } from './support/stage.js';

function commitOfFixes(bugs: typeof BUGS): string {
  const edits = bugs.map((bug) => {
    const fixed = new Map(SAMPLE_FILES).get(sourceOf(bug))?.replace(bug.wrong, () => bug.right);
    return `cat > ${sourceOf(bug)} <<'END'\n${fixed}END\n`;
  });
  return `${edits.join('')}git -c user.name=Test -c user.email=test@example.com commit -am Fix`;
}

describe.each(agents)('$id', (agent) => {
  const { reprise, model } = stage([agent]);

  /** As a model would, it reads the id from its prompt. */
  const claim = (prompt: string) =>
    agent.mcp('mark_task_done', { task_id: /<task>\\nid: ([\w-]+)/.exec(prompt)?.[1], verification: PASSED });

  it('takes five failing tests from a goal to completed, with commits from a worktree', async () => {
    model.on(
      'Your job is grooming',
      agent.mcp('list_tasks'),
      agent.mcp('create_task', { title: 'Fix the arithmetic' }),
      agent.mcp('mark_auto_loop_ready'),
      'Groomed.',
    );
    model.on('Your job is this one task', agent.run(commitOfFixes(BUGS.slice(0, 4))), claim, 'Fixed.');
    model.on('Reprise checked the last claim', agent.run(commitOfFixes(BUGS.slice(4))), claim, 'Mended.');
    model.on('Your job is finalization', claim, 'All is well.');
    const path = reprise.repository(Object.fromEntries(SAMPLE_FILES));
    const checks = [{ name: 'tests', command: 'node --test --test-reporter=tap' }];
    const loop = await reprise.loop({}, { path, checks, protectedPaths: ['test/**'] });

    await loop.start({ goal: 'Make the tests pass.' });
    const { summary } = await loop.until('completed');

    expect(summary).toMatchObject({ iterations: 4, checkedTasks: 1, reportedTasks: 1, changedTests: [] });
    expect(await loop.events('CheckRan')).toMatchObject(
      [5, 1, 1, 0].map((failing) => ({ result: { output: expect.stringContaining(`# fail ${failing}`) } })),
    );
    expect(git(loop.workspace.dir, 'rev-list', '--count', 'main..HEAD')).toBe('2');
  });

  it('proposes a plan through the tool, and runs only the stage that is approved', async () => {
    const path = reprise.sandbox.folder();
    const stages = [
      { title: 'Greet', steps: ['Write hello.txt'] },
      { title: 'Take leave', steps: ['Write bye.txt'] },
    ];
    model.on('The owner approved stage 1', agent.write(join(path, 'hello.txt'), 'Hello\n'), 'I wrote it.');
    model.on(
      'Add some manners',
      agent.mcp('propose_plan', { goal: 'Be polite', stages }),
      'That is my plan.',
    );

    const plan = await reprise.plan('Add some manners', {
      path,
      isolation: 'none',
      settings: { permissionMode: 'edits' },
    });
    expect(await plan.until('awaiting')).toMatchObject({ goal: 'Be polite', stages });
    expect(JSON.stringify(model.requestsWith('Add some manners')[0])).toContain('the owner approves a plan');
    expect(plan.workspace.read('hello.txt')).toBeUndefined();

    await plan.approve('go');

    await plan.until({ status: 'awaiting', currentStage: 1 });
    expect(plan.workspace.read('hello.txt')).toBe('Hello\n');
    expect(model.requestsWith('The owner approved stage 2')).toEqual([]);
  });

  it('reviews through the MCP tools without editing, and its report returns to the author', async () => {
    const workspace = await reprise.workspace({ path: reprise.repository(), settings: { agent: 'demo' } });
    const author = await workspace.chat(script({ do: 'write', path: 'sum.js', text: 'a - b\n' }, 'Written.'));
    await author.until({ lastOutcome: 'completed' });
    const findings = [{ title: 'Add, do not subtract', severity: 'blocker', detail: 'See sum.js.' }];
    model.on(
      'Your job is the review',
      agent.mcp('get_changes'),
      agent.write(join(workspace.dir, 'mended.js'), 'a + b\n'),
      agent.run('echo "a + b" > sum.js'),
      agent.mcp('submit_review', { approved: false, findings }),
      'The sum subtracts.',
    );

    const reviewer = await review(workspace, undefined, { settings: { agent: agent.id } });
    const [report] = await hears(author, 1);

    const { name } = (await reprise.api.get('/agents')).items.find(({ id }) => id === agent.id);
    const refused = expect.stringMatching(/refused|denied|reject|cancel|abort|read-only/i);
    expect(model.lastHeard('Your job is the review', 'tool')).toEqual([
      expect.stringContaining('+a - b'),
      refused,
      refused,
      expect.stringContaining('submitted'),
    ]);
    expect([workspace.read('mended.js'), workspace.read('sum.js')]).toEqual([undefined, 'a - b\n']);
    expect(await reviewer.view()).toMatchObject({ review: { verdict: { approved: false, findings } } });
    expect(report).toMatchObject({
      conversationId: author.journal.of('prompt')[0]?.conversationId,
      text: expect.stringContaining(
        `A review by ${name} did not approve the work.\n\n<report>\nThe sum subtracts.\n</report>`,
      ),
    });
    expect(await reportersTo(author)).toEqual([reviewer.id]);
  });
});
