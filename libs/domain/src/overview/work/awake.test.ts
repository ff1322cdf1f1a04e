import { expect, it } from 'vitest';
import { Job } from '../../testing/job.js';
import { World } from '../../testing/world.js';
import { mustStayAwake } from './awake.js';

const isAwake = (world: World, host = 'local') =>
  world.read((state) => mustStayAwake(state, host, new Date(world.now).toISOString()));

const reachLimit = (world: World) =>
  world.given({
    type: 'QuotaGateClosed',
    data: { host: 'local', agent: 'demo', until: new Date(world.now + 60_000).toISOString(), isGuess: false },
  });

it('keeps a host awake while its turn runs', () => {
  const world = new World();
  const sessionId = world.chat();
  world.admit();
  expect([isAwake(world), isAwake(world, 'other')]).toEqual([true, false]);
  world.prompt(sessionId);
  world.end(sessionId);
  expect(isAwake(world)).toBe(false);
});

it('keeps it awake for a usage limit only if a turn waits for it, and past the reset', () => {
  const world = new World();
  reachLimit(world);
  expect(isAwake(world)).toBe(false);
  world.chat();
  world.admit();
  expect(isAwake(world)).toBe(true);
  world.now += 61_000;
  expect(isAwake(world)).toBe(true);
});

it('keeps it awake for a loop at a usage limit, until the loop is stopped', () => {
  const job = new Job();
  job.add('Work');
  reachLimit(job);
  const limits = { maxIterations: 1, maxHours: 1, maxCostUsd: null, maxTokens: null };
  const unset = { fallback: null, goal: null, brainstormModel: null, finalReview: null };
  job.given({ type: 'LoopEnabled', data: { workspaceId: job.workspaceId, limits, ...unset } });
  job.runChecks();
  expect(job.loop()).toMatchObject({ reason: 'quota' });
  expect([isAwake(job), isAwake(job, 'other')]).toEqual([true, false]);
  job.do('LoopStopRequested');
  expect(isAwake(job)).toBe(false);
});
