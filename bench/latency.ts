import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import pg from 'pg';
import { natsOptions } from '#platform';
import { median, millisecondsOf, repeat, rounded, type Benchmark } from './figure.js';
import { Home } from './home.js';

const ROUNDS = 5;
const REQUESTS_PER_ROUND = 500;
const TARGET = 12;

/** The least that a durable, published event can cost on these servers. */
async function openBareServers(home: Home) {
  const postgres = new pg.Client(home.serverUrl('postgres'));
  await postgres.connect();
  await postgres.query('create table baseline (title text)');
  const nats = await connect({ ...natsOptions(home.serverUrl('nats')), noAsyncTraces: true });
  await (await jetstreamManager(nats)).streams.add({ name: 'BASELINE', subjects: ['baseline'] });
  const stream = jetstream(nats);
  return {
    commitAndPublish: async () => {
      await postgres.query('insert into baseline values ($1)', ['Task']);
      await stream.publish('baseline', 'Task');
    },
    close: () => Promise.all([postgres.end(), nats.close()]),
  };
}

export const latency: Benchmark = () =>
  Home.use({}, async (home) => {
    const { id } = await home.workspace();
    const bare = await openBareServers(home);
    const socket = await home.api.subscribe({ after: await home.api.position(), sessionIds: [] });
    let onCreated = () => {};
    socket.on('events', (events) => {
      if (events.some(({ type }) => type === 'TaskCreated')) onCreated();
    });
    const addTask = () =>
      Promise.all([
        new Promise<void>((resolve) => (onCreated = resolve)),
        home.api.post(`/workspaces/${id}/tasks`, { title: 'Task' }),
      ]);
    const timed = (work: () => Promise<unknown>) => repeat(REQUESTS_PER_ROUND, () => millisecondsOf(work));

    const [, ...rounds] = await repeat(1 + ROUNDS, async () => ({
      ours: await timed(addTask),
      bare: await timed(bare.commitAndPublish),
    })).finally(bare.close);

    const ours = median(rounds.flatMap((round) => round.ours));
    const floor = median(rounds.flatMap((round) => round.bare));
    return [
      {
        measure: 'One request to its outcome on the socket, median',
        reprise: `${rounded(ours)} ms`,
        baseline: `${rounded(floor)} ms`,
        result: `${rounded(ours / floor)}×`,
        target: `within ${TARGET}×`,
        isMet: ours / floor <= TARGET,
      },
    ];
  });
