import { join } from 'node:path';
import { expect, it } from 'vitest';
import { claude } from './support/claude.js';
import { startWithAgent } from './support/real-agent.js';

it('proposes a plan through the tool, and runs only the stage that is approved', async () => {
  const { reprise, model } = await startWithAgent(claude);
  const path = reprise.sandbox.folder();
  const stages = [
    { title: 'Greet', steps: ['Write hello.txt'] },
    { title: 'Take leave', steps: ['Write bye.txt'] },
  ];
  const propose = { name: 'mcp__reprise__propose_plan', arguments: { goal: 'Be polite', stages } };
  model.on('The owner approved stage 1', claude.write(join(path, 'hello.txt'), 'Hello'), 'I wrote it.');
  model.on('Add some manners', propose, 'That is my plan.');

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
  expect(plan.workspace.read('hello.txt')).toBe('Hello');
  expect(model.requestsWith('The owner approved stage 2')).toEqual([]);
});
