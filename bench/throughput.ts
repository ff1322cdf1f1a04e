import { equal } from 'node:assert/strict';
import { waitFor } from '../apps/cli/src/processes/wait-for.js';
import { openEmmett } from './emmett.js';
import { median, millisecondsOf, repeat, rounded, type Benchmark } from './figure.js';
import { Home } from './home.js';

const CLIENTS = 64;
const WORKSPACES = 32;
const REQUESTS_PER_CLIENT = 125;
const ROUNDS = 5;
const TARGET = 1.25;

type AddTask = (workspaceId: string, title: string) => Promise<unknown>;

/** The round lasts until the work that it left behind is done too. */
async function requestsPerSecond(workspaceIds: string[], addTask: AddTask, settle?: () => Promise<unknown>) {
  const client = (id: string) => repeat(REQUESTS_PER_CLIENT, (index) => addTask(id, `Task ${index}`));
  const clients = workspaceIds.flatMap((id) => Array<string>(CLIENTS / WORKSPACES).fill(id));
  const ms = await millisecondsOf(() => Promise.all(clients.map(client)).then(settle));
  return (1000 * CLIENTS * REQUESTS_PER_CLIENT) / ms;
}

export const throughput: Benchmark = () =>
  Home.use({}, async (home) => {
    const ids = await repeat(WORKSPACES, async () => (await home.workspace()).id);
    const emmett = await openEmmett(home.serverUrl('postgres'));
    // Emmett makes its tables at the first command.
    await emmett.addTask('', '');
    const addTask: AddTask = (id, title) => home.api.post(`/workspaces/${id}/tasks`, { title });
    const isRelayed = async () => /^reprise_relay_lag_events 0$/m.test(await home.api.metrics());
    const start = await home.api.position();

    // They take turns, so a busy moment of the machine hits both. The first round warms up.
    const [, ...rounds] = await repeat(1 + ROUNDS, async () => ({
      ours: await requestsPerSecond(ids, addTask, () => waitFor(isRelayed)),
      theirs: await requestsPerSecond(ids, emmett.addTask),
    }));
    const sent = (1 + ROUNDS) * CLIENTS * REQUESTS_PER_CLIENT;
    equal(await emmett.storedTasks().finally(emmett.close), 1 + sent);
    equal(await home.api.position(), start + 2 * sent);

    const ours = median(rounds.map((round) => round.ours));
    const theirs = median(rounds.map((round) => round.theirs));
    return [
      {
        measure: `Task requests a second over HTTP, ${CLIENTS} clients`,
        reprise: rounded(ours),
        baseline: rounded(theirs),
        result: `${rounded(ours / theirs)}×`,
        target: `${TARGET}× or more`,
        isMet: ours / theirs >= TARGET,
      },
    ];
  });
