import { expect, it } from 'vitest';
import { SAMPLE_FILES } from '../../apps/cli/src/demo/sample-project.js';
import { BUGS, sourceOf } from '../../apps/demo-agent/src/loops/shop-bugs.js';
import { PASSED } from '../support/demo-agent.js';
import { git } from '../support/git.js';
import { claude } from './support/claude.js';
import { startWithAgent } from './support/real-agent.js';

const tool = (name: string, input: object = {}) => ({ name: `mcp__reprise__${name}`, arguments: input });

/** As a model would, it reads the id from its prompt. */
const claim = (prompt: string) =>
  tool('mark_task_done', { task_id: /<task>\\nid: ([\w-]+)/.exec(prompt)?.[1], verification: PASSED });

const fix = (bugs: typeof BUGS) => {
  const edits = bugs.map((bug) => {
    const fixed = new Map(SAMPLE_FILES).get(sourceOf(bug))?.replace(bug.wrong, () => bug.right);
    return `cat > ${sourceOf(bug)} <<'END'\n${fixed}END\n`;
  });
  return claude.run(`${edits.join('')}git -c user.name=Test -c user.email=test@example.com commit -am Fix`);
};

it('takes five failing tests from a goal to completed, through the MCP tools', async () => {
  const { reprise, model } = await startWithAgent(claude);
  model.on(
    'Your job is grooming',
    tool('list_tasks'),
    tool('create_task', { title: 'Fix the arithmetic' }),
    tool('mark_auto_loop_ready'),
    'Groomed.',
  );
  model.on('Your job is this one task', fix(BUGS.slice(0, 4)), claim, 'Fixed.');
  model.on('Reprise checked the last claim', fix(BUGS.slice(4)), claim, 'Mended.');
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

it('calls Reprise’s own tools without an approval, in the mode that asks', async () => {
  const { reprise, model } = await startWithAgent(claude);
  model.on('Note a task', tool('create_task', { title: 'Noted' }), 'It is noted.');

  const chat = await reprise.chat('Note a task', { permissionMode: 'ask' });
  await chat.until({ status: 'idle', lastOutcome: 'completed' });

  expect((await reprise.api.get(`${chat.workspace.path}/tasks`)).items).toMatchObject([{ title: 'Noted' }]);
});
