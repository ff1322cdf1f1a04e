import { expect, it, onTestFinished } from 'vitest';
import { ask, Broker, queries, serve } from '#bus';
import { Installation, readConfig, readSettings } from '#platform';
import { Sandbox } from '../support/sandbox.js';
import { servers } from '../support/servers/index.js';

async function startNats() {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.remove());
  const config = readConfig(sandbox.root);
  const nats = await servers.startNats(sandbox.root, config);
  onTestFinished(() => nats.stop());
  async function connect(env = {}) {
    const urls = { natsUrl: nats.url, databaseUrl: 'unused' };
    const broker = await Broker.connect(new Installation(readSettings(env), config, urls));
    onTestFinished(() => broker.close());
    return broker;
  }
  return { connect };
}

it('gets the answer of a host that listens again just after it was asked', async () => {
  const { connect } = await startNats();
  const [asker, host] = [await connect(), await connect()];

  const answer = ask(asker, queries.probe('west'), 'demo');
  // By the second round trip the server has told the asker that nobody listens.
  await asker.connection.flush();
  await asker.connection.flush();
  serve(host, queries.probe('west'), (agent) => `${agent} is here`);

  expect(await answer).toBe('demo is here');
  expect(await ask(asker, queries.probe('north'), 'demo')).toBeUndefined();
});

it('does not wait for replicas that a single server can never have', async () => {
  const { connect } = await startNats();

  await expect(connect({ REPRISE_NATS_REPLICAS: '3' })).rejects.toThrow(
    /non-clustered.*REPRISE_NATS_REPLICAS/,
  );
});

it('refuses a list of nodes in which one is not a whole URL', () => {
  expect(() => readSettings({ REPRISE_NATS_URL: 'nats://127.0.0.1:4222,127.0.0.1:4223' })).toThrow(
    'REPRISE_NATS_URL: must be whole URLs',
  );
});
