import { expect, it } from 'vitest';
import { batchesIn, finishBatch, idsIn } from '../../testing/queue.js';
import { Simulation } from '../../testing/simulation.js';
import { planMove } from './batch.js';

const CHECKS = [{ name: 'unit', command: 'test' }];

function queue(world, workspaceId) {
  world.admit();
  world.finishOperation(
    world.operations().find((operation) => operation.workspaceId === workspaceId),
    true,
  );
}

/** They are all in the queue before the host looks at it. */
function queued(...recipes) {
  const world = new Simulation();
  const ids = recipes.map((recipe) => world.workspace({ checks: CHECKS, ...recipe }));
  for (const workspaceId of ids) world.ask('LandingRequested', { workspaceId });
  world.admit();
  for (const operation of world.operations()) world.finishOperation(operation, true);
  const landingOf = (id) => world.rowsOf('workspaces', { id })[0].landing;
  return { world, ids, landingOf };
}

function nextBatch(world) {
  world.admit();
  return batchesIn(world)[0];
}

it('halves a failing batch until the culprit is found, and lands the others', () => {
  const { world, ids, landingOf } = queued(...Array(8).fill({}));
  const tried = [];
  for (let batch; (batch = nextBatch(world)); finishBatch(world, batch, !idsIn(batch).includes(ids[5])))
    tried.push(
      idsIn(batch)
        .map((id) => ids.indexOf(id))
        .join(''),
    );

  expect(tried).toEqual(['01234567', '0123', '4567', '45', '4', '5', '67']);
  expect(ids.map((id) => landingOf(id).status)).toEqual(ids.map((_, at) => (at === 5 ? 'fixing' : 'landed')));
});

it('batches only branches with the same rules, and works one batch for each base', () => {
  const { world, ids } = queued({}, { setup: 'make' }, {}, { baseBranch: 'release' });
  world.admit();
  expect(batchesIn(world).map(idsIn)).toEqual([[ids[0], ids[2]], [ids[3]]]);
});

it('sends a branch back three times with what it must know, and then needs the owner', () => {
  const {
    world,
    ids: [workspaceId],
    landingOf,
  } = queued({});
  for (const rounds of [1, 2, 3]) {
    finishBatch(world, nextBatch(world), false);
    expect(landingOf(workspaceId)).toMatchObject({ status: 'fixing', rounds });
    const { sessionId } = world.dataOf('LandingHandedOver').at(-1);
    expect(world.turn(sessionId).prompt).toMatch(
      /owner_checks[^]*It fails[^]*Add tax[^]*Expected 2[^]*git merge c0/,
    );
    world.play(sessionId);
    world.admit();
    world.finishChecks(world.checkRuns()[0], true);
    expect(world.dataOf('OperationQueued').at(-1).action).toMatchObject({ proven: { tree: 't0' } });
    queue(world, workspaceId);
  }
  finishBatch(world, nextBatch(world), false);
  expect(landingOf(workspaceId)).toMatchObject({ status: 'failed', needsOwner: true, output: 'Expected 2' });

  world.ask('LandingRequested', { workspaceId });
  queue(world, workspaceId);
  expect(landingOf(workspaceId)).toMatchObject({ status: 'queued', rounds: 0 });
});

it('moves no base to a commit that holds a withdrawn branch', () => {
  const { world, ids, landingOf } = queued({}, {});
  const batch = nextBatch(world);
  world.ask('LandingWithdrawalRequested', { workspaceId: ids[1] });

  expect(finishBatch(world, batch, true).types).toEqual(['LandingBatchEnded']);
  expect([landingOf(ids[1]), idsIn(nextBatch(world))]).toEqual([null, [ids[0]]]);
});

it('waits for the folder in which an agent works, and cannot be withdrawn once it has that', () => {
  const { world, ids, landingOf } = queued({});
  const batch = nextBatch(world);
  const sessionId = world.chat('Work', world.workspace({ isolation: 'none' }));
  world.admit();
  const plan = () =>
    world.observe((state) => planMove(state, batch, ids, { from: 'a', to: 'b', dir: '/repo', detail: '' }))
      .result;

  expect(plan()).toBe('later');
  expect(landingOf(ids[0])).toMatchObject({
    status: 'queued',
    needsOwner: false,
    detail: expect.stringContaining('waits for the folder'),
  });
  world.end(sessionId);
  expect(plan()).toBe('now');
  expect(world.when('LandingWithdrawalRequested', { workspaceId: ids[0] }).code).toBe('landing_too_late');
  world.ask('MessageSendRequested', { sessionId, text: 'More' });
  expect(world.admit().types).not.toContain('TurnStarted');
});

it('goes on mending after a restart, and needs the owner if the agent fails', () => {
  const { world, ids, landingOf } = queued({});
  finishBatch(world, nextBatch(world), false);
  const [{ sessionId }] = world.dataOf('LandingHandedOver');
  world.admit();
  world.restartHost();
  expect(world.session(sessionId).status).toBe('queued');

  world.play(sessionId, { outcome: 'failed', cause: 'auth', detail: 'Sign in.' });
  expect(landingOf(ids[0])).toMatchObject({ status: 'failed', detail: expect.stringContaining('Sign in.') });
});

it('compares the protected files after a fix, although there is no check', () => {
  const { world } = queued({ checks: [], protectedPaths: ['test'] });
  finishBatch(world, nextBatch(world), false);
  expect(world.play(world.dataOf('LandingHandedOver')[0].sessionId).types).toContain('ChecksQueued');
});
