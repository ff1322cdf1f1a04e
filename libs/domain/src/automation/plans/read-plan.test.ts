import { expect, it } from 'vitest';
import { FLOODS } from '../../testing/floods.js';
import cases from './cases.json' with { type: 'json' };
import { PLANNING_PROMPT } from './prompts.js';
import { readPlan } from './read-plan.js';

const FOOTER = '[OPTION: Go | Go All | Cancel]';
const withStages = (count) =>
  `Plan for: X\n${Array.from({ length: count }, (_, at) => `Stage ${at + 1}: S\n`).join('')}${FOOTER}`;

it.each([
  ...cases,
  {
    why: 'bold labels, numbered and wrapped steps',
    reply: `**Plan for:** Add search\n**Stage 1:** Index\n1. Add the\n   table\nShall I?\n${FOOTER}`,
    plan: { goal: 'Add search', stages: [{ title: 'Index', steps: ['Add the table'] }] },
  },
  { why: 'a plan in a code block', reply: `\`\`\`\nPlan for: X\nStage 1: Y\n\`\`\`\n${FOOTER}`, plan: null },
])('reads $why', ({ reply, plan }) => {
  expect(readPlan(reply)).toEqual(plan);
});

it('takes fifty stages and no more', () => {
  expect([readPlan(withStages(50)).stages.length, readPlan(withStages(51))]).toEqual([50, null]);
});

it('reads the form that agents are taught', () => {
  expect(readPlan(PLANNING_PROMPT.slice(0, PLANNING_PROMPT.indexOf(FOOTER)) + FOOTER).stages).toHaveLength(2);
});

it.each(FLOODS)('reads past a megabyte of %s', (_, flood) => {
  expect(readPlan(`Plan for: X\nStage 1: Y\nNote ${flood}x\n${FOOTER}`)).toEqual({
    goal: 'X',
    stages: [{ title: 'Y', steps: [] }],
  });
  expect(readPlan(`Plan for: ${flood}x\nStage 1: Y\n- Step\n${flood}\n[OPTION: Go]`)).toBeNull();
  expect(readPlan(`${flood}x\nStage 1: Y\n${FOOTER}`)).toBeNull();
});
