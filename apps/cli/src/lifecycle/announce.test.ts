import { expect, it } from 'vitest';
import { agentsAndNextStep } from './announce.js';

const demo = { name: 'Demo', available: true, scripted: true };
const codex = { name: 'Codex', available: false, scripted: false };

it('names the real agents that were found, or else how to get one', () => {
  expect(agentsAndNextStep([demo, codex, { ...codex, name: 'Mine', available: true }], {})).toMatch(
    /^Agents found: Mine\.\nNext: .*start a job/,
  );
  expect(agentsAndNextStep([demo, codex], {})).toMatch(/none but .*\nNext: run `reprise agents`/);
  expect(agentsAndNextStep([demo], { demo: true })).toContain('sample work');
});
