import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { chosen, FAULTS, JOBS_AT_ONCE, SEED } from './choices.js';
import { patiently } from './clients.js';
import { Dice } from './dice.js';
import { faultsOf } from './faults.js';
import { Job } from './job.js';
import { expectEachOnce, expectViewOf } from './judges/log.js';
import { expectTrueProofs } from './judges/proofs.js';
import { IN_PLAIN_FOLDERS } from './scenarios/folders.js';
import { finishing } from './scenarios/frozen.js';
import { scenariosFor } from './scenarios/index.js';
import type { Scenario } from './scenarios/scenario.js';
import { startWorld } from './world.js';

/** During this many last faults only short jobs begin, so that the run ends soon after them. */
const LAST_FAULTS = 10;

const tally = (names: string[]) =>
  [...new Set(names)]
    .sort()
    .map((name) => `${name} ${names.filter((each) => each === name).length}`)
    .join(', ');

it(`loses nothing through ${FAULTS} faults, with the seed ${SEED}`, async () => {
  const dice = new Dice(SEED);
  const world = await startWorld(dice.fork('start'));
  const { reprise, clients, hosts, manifest } = world;
  const [faults, scenarios] = [await faultsOf(world, dice.fork('faults')), scenariosFor(world)];
  const [kinds, jobNames] = [chosen('CHAOS_KINDS', faults), chosen('CHAOS_JOBS', scenarios)];
  const idsAt = async (path: string) => (await clients.get(path)).items.map(({ id }) => id);
  const inherited = { workspaces: await idsAt('/workspaces'), parked: await idsAt('/parked-requests') };
  const views = [clients.watch(), clients.watch()];
  const finished: { name: string; job: Job; verify: () => void | Promise<void> }[] = [];
  const injected: string[] = [];
  let [isStormy, isBusy] = [true, true];
  const begun = performance.now();
  const say = (text: string) => console.error(`${Math.round((performance.now() - begun) / 1000)} s  ${text}`);

  async function play(name: string, scenario: Scenario, own: Dice) {
    const job = new Job(world, own.pick(hosts.names));
    const verify = await scenario(job, own)
      .catch((error: unknown) => {
        say(`The ${name} job failed: workspace ${job.id} on ${job.host}`);
        throw error;
      })
      .finally(() => world.moves.forget(job));
    finished.push({ name, job, verify });
    say(`    finished ${name} on ${job.host}`);
  }
  const deck = dice.fork('jobs').deal(jobNames);
  const hasShort = jobNames.some((name) => name in IN_PLAIN_FOLDERS);
  let dealt = 0;
  /** Every kind of job runs at least once, however short the storm. */
  async function work() {
    while (isBusy && (isStormy || dealt < jobNames.length)) {
      const name = jobNames[dealt] ?? deck.next().value;
      const isLate = dealt >= jobNames.length && FAULTS - injected.length < LAST_FAULTS;
      if (isLate && hasShort && !(name in IN_PLAIN_FOLDERS)) continue;
      await play(name, scenarios[name], dice.fork(dealt++));
    }
  }
  async function storm() {
    const order = dice.fork('order');
    for (const next = order.deal(kinds); isBusy && injected.length < FAULTS; await sleep(order.below(2000))) {
      const name = next.next().value;
      say(`${injected.push(name)} of ${FAULTS}: ${name}`);
      await faults[name]();
    }
    isStormy = false;
  }
  async function pressResumeAll() {
    for (; isBusy; await sleep(1000)) await clients.post('/sessions/resume-all');
  }
  const storming = storm();
  const workload = Promise.all([
    storming,
    manifest && play('frozen', finishing(manifest, inherited), dice.fork('frozen')),
    ...Array.from({ length: JOBS_AT_ONCE }, work),
  ]).finally(() => (isBusy = false));
  await Promise.all([workload, pressResumeAll()]).finally(async () => {
    isBusy = false;
    // A fault that is under way would start a process after the clean-up.
    await Promise.allSettled([storming]);
  });

  await patiently(async () => {
    const { workspaces, latestResumeRun, parkedCount } = await clients.get('/overview');
    const open = workspaces.filter(({ group }) => group !== 'idle');
    expect(
      { open, parkedCount, isResuming: latestResumeRun?.status === 'running' },
      'not all has settled',
    ).toEqual({ open: [], parkedCount: 0, isResuming: false });
    expect(hosts.descendants(), 'processes are left over').toEqual([]);
  });
  hosts.expectNoneExited();
  say('All has settled.');

  const log = await reprise.api.events();
  let proofs = 0;
  for (const { job } of finished) if (job.demand) proofs += await expectTrueProofs(job, log);
  for (const { verify } of finished) await verify();
  expect(
    finished.flatMap(({ name, job }) =>
      job.records.overlaps('writers').map((writer) => `${name}: ${writer}`),
    ),
    'two writers in a folder',
  ).toEqual([]);
  expectEachOnce(log, clients.acknowledged);
  for (const view of views) await expectViewOf(log, view);
  expect(await reprise.cli(['replay', '--verify'])).toMatchObject({ exitCode: 0 });
  const retyped = finished.filter(({ job }) => job.wasRetyped).length;
  console.error(
    `Faults: ${tally(injected)}; ${world.moves.caught} kills met a move\nJobs: ${tally(finished.map(({ name }) => name))}; ${retyped} needed a typed message\n${clients.acknowledged.length} acknowledged requests, ${log.length} events, ${proofs} proven trees and commits checked again.`,
  );
});
