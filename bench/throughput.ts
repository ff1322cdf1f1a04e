import { equal } from 'node:assert/strict';
import { waitFor } from '../apps/cli/src/processes/wait-for.js';
import { openEmmett } from './emmett.js';
import { median, millisecondsOf, repeat, rounded, type Benchmark, type Figure } from './figure.js';
import { Home } from './home.js';

const CLIENTS = 64;
const WORKSPACES = 32;
const REQUESTS_PER_CLIENT = 125;
const REQUESTS = CLIENTS * REQUESTS_PER_CLIENT;
const ROUNDS = 5;
const TARGET = 1.5;
const SEPARATE_TARGET = 0.7;

type AddTask = (workspaceId: string, title: string) => Promise<unknown>;

/** The round lasts until the work that it left behind is done too. */
async function requestsPerSecond(workspaceIds: string[], addTask: AddTask, settle?: () => Promise<unknown>) {
  const client = (id: string) => repeat(REQUESTS_PER_CLIENT, (index) => addTask(id, `Task ${index}`));
  const clients = workspaceIds.flatMap((id) => Array<string>(CLIENTS / WORKSPACES).fill(id));
  const ms = await millisecondsOf(() => Promise.all(clients.map(client)).then(settle));
  return (1000 * REQUESTS) / ms;
}

async function loadFor(home: Home) {
  const ids = await repeat(WORKSPACES, async () => (await home.workspace()).id);
  const addTask: AddTask = (id, title) => home.api.post(`/workspaces/${id}/tasks`, { title });
  const isRelayed = async () => /^reprise_relay_lag_events 0$/m.test(await home.api.metrics());
  async function round(): Promise<number> {
    const start = await home.api.position();
    const rate = await requestsPerSecond(ids, addTask, () => waitFor(isRelayed));
    equal(await home.api.position(), start + 2 * REQUESTS);
    return rate;
  }
  return { ids, round };
}

const atLeast = (target: number, measure: string, ours: number, baseline: number): Figure => ({
  measure,
  reprise: rounded(ours),
  baseline: rounded(baseline),
  result: `${rounded(ours / baseline)}×`,
  target: `${target}× or more`,
  isMet: ours / baseline >= target,
});

async function compare(together: Home, apart: Home): Promise<Figure[]> {
  await apart.separate();
  const [up, separate] = [await loadFor(together), await loadFor(apart)];
  const emmett = await openEmmett(together.serverUrl('postgres'));
  // Emmett makes its tables at the first command.
  await emmett.addTask('', '');

  // They take turns, so a busy moment of the machine hits all. The first round warms up.
  const [, ...rounds] = await repeat(1 + ROUNDS, async () => ({
    up: await up.round(),
    emmett: await requestsPerSecond(up.ids, emmett.addTask),
    separate: await separate.round(),
  }));
  equal(await emmett.storedTasks().finally(emmett.close), 1 + (1 + ROUNDS) * REQUESTS);

  const rateOf = (name: keyof (typeof rounds)[number]) => median(rounds.map((round) => round[name]));
  return [
    atLeast(TARGET, `Task requests a second over HTTP, ${CLIENTS} clients`, rateOf('up'), rateOf('emmett')),
    atLeast(
      SEPARATE_TARGET,
      'The same with each service in its own process, against `reprise up`',
      rateOf('separate'),
      rateOf('up'),
    ),
  ];
}

export const throughput: Benchmark = () =>
  Home.use({}, (together) => Home.use({}, (apart) => compare(together, apart)));
