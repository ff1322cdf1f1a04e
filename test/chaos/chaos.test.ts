import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { isTranscriptEvent } from '#events';
import { demoAgent } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';
import { lossyPostgres } from '../support/lossy-postgres.js';
import { clientsOf, patiently } from './clients.js';
import { Dice } from './dice.js';
import { faultsOf } from './faults.js';
import { Job } from './job.js';
import { SCENARIOS } from './scenarios.js';

const FAULTS = Number(process.env.CHAOS_FAULTS ?? 20);
const SEED = process.env.CHAOS_SEED ?? '1';

const tally = (names: string[]) =>
  [...new Set(names)]
    .sort()
    .map((name) => `${name} ${names.filter((each) => each === name).length}`)
    .join(', ');

it(`loses nothing through ${FAULTS} faults, with the seed ${SEED}`, async () => {
  const dice = new Dice(SEED);
  const env: Record<string, string> = {};
  const config = {
    agents: { demo: demoAgent({ wordMs: 0 }) },
    agentIdleSeconds: 2,
    retryDelaysSeconds: [0, 1, 1, 1, 1],
  };
  const reprise = await startReprise({ separate: true, ownPostgres: true, config, env });
  const postgres = await lossyPostgres(reprise.postgres.url);
  env.REPRISE_DATABASE_URL = postgres.url;
  await reprise.crashAndRestart();
  const [clients, faults] = await Promise.all([
    clientsOf(reprise),
    faultsOf(reprise, postgres, dice.fork('faults')),
  ]);
  const views = [clients.watch(), clients.watch()];
  const finished: { name: string; job: Job; verify: () => void | Promise<void> }[] = [];
  const injected: string[] = [];
  let [isStormy, isBusy] = [true, true];

  async function lane([name, scenario]: [string, (typeof SCENARIOS)['chats']]) {
    for (const own = dice.fork(name); isStormy;) {
      const job = new Job(reprise, clients);
      finished.push({ name, job, verify: await scenario(job, own) });
    }
  }
  async function storm() {
    const order = dice.fork('order');
    // Each kind comes once before any comes again, so even a short run has them all.
    for (let deck: string[] = []; isStormy && injected.length < FAULTS; await sleep(order.below(2500))) {
      if (deck.length === 0) deck = order.shuffle(Object.keys(faults));
      const name = String(deck.pop());
      console.error(`${injected.push(name)} of ${FAULTS}: ${name}`);
      await faults[name]();
    }
    isStormy = false;
  }
  async function pressResumeAll() {
    for (; isBusy; await sleep(1000)) await clients.post('/sessions/resume-all');
  }
  const work = Promise.all([storm(), ...Object.entries(SCENARIOS).map(lane)]).finally(
    () => (isStormy = isBusy = false),
  );
  await Promise.all([work, pressResumeAll()]);

  await patiently(async () => {
    const { workspaces, latestResumeRun, parkedCount } = await clients.get('/overview');
    const open = workspaces.filter(({ group }) => group !== 'idle');
    expect(
      { open, parkedCount, isResuming: latestResumeRun?.status === 'running' },
      'not all has settled',
    ).toEqual({ open: [], parkedCount: 0, isResuming: false });
    expect(reprise.descendants(), 'processes are left over').toEqual([]);
  });
  for (const { verify } of finished) await verify();
  expect(
    finished.flatMap(({ name, job }) => job.overlaps().map((writer) => `${name}: ${writer}`)),
    'two writers in a folder',
  ).toEqual([]);

  const log = await reprise.api.events();
  const stored = new Map<string, number>();
  for (const { id } of log) stored.set(id, (stored.get(id) ?? 0) + 1);
  expect(
    clients.acknowledged.filter((id) => stored.get(id) !== 1),
    'requests lost, or applied twice',
  ).toEqual([]);
  const shown = log.filter((event) => !isTranscriptEvent(event));
  for (const view of views) {
    await patiently(() => expect(view.at(-1)?.position).toBeGreaterThanOrEqual(shown.at(-1)?.position));
    expect(view.slice(0, shown.length), 'a socket’s view differs from the log').toEqual(shown);
  }
  expect(await reprise.cli(['replay', '--verify'])).toMatchObject({ exitCode: 0 });
  const retyped = finished.filter(({ job }) => job.wasRetyped).length;
  console.error(
    `Faults: ${tally(injected)}\nJobs: ${tally(finished.map(({ name }) => name))}; ${retyped} needed a typed message\n${clients.acknowledged.length} acknowledged requests, ${log.length} events.`,
  );
});
