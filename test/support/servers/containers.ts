import { GenericContainer, Wait } from 'testcontainers';
import { randomSecret, type Config } from '#platform';
import { natsAccounts, natsPassword, publisherUrlOf } from '../../../apps/cli/src/servers/nats-users.js';
import { freePort } from '../ports.js';

/** On a fixed port, since Docker would choose another at each restart. */
async function run(image: GenericContainer, port: number) {
  const host = await freePort();
  const container = await image.withExposedPorts({ container: port, host }).start();
  return {
    address: `${container.getHost()}:${host}`,
    restart: () => container.restart(),
    exec: (command: string[]) => container.exec(command),
    async stop() {
      await container.stop();
    },
  };
}

export async function startPostgres() {
  const password = randomSecret();
  const image = new GenericContainer('postgres:17-alpine')
    .withEnvironment({ POSTGRES_USER: 'reprise', POSTGRES_PASSWORD: password })
    .withWaitStrategy(Wait.forSuccessfulCommand('pg_isready --host 127.0.0.1'));
  const { address, ...control } = await run(image, 5432);
  return { ...control, url: `postgres://reprise:${password}@${address}/reprise` };
}

export async function startNats(folder: string, config: Config) {
  const content = JSON.stringify({ accounts: natsAccounts(folder, config) });
  const image = new GenericContainer('nats:2-alpine')
    .withCopyContentToContainer([{ content, target: '/nats.conf' }])
    .withCommand(['--config', '/nats.conf', '--jetstream', '--store_dir', '/store']);
  const { address, ...control } = await run(image, 4222);
  const url = `nats://reprise:${natsPassword(folder, 'reprise')}@${address}`;
  async function restartEmpty() {
    await control.exec(['rm', '-r', '/store']);
    await control.restart();
  }
  return { ...control, url, restartEmpty, publisherUrl: publisherUrlOf(folder, url) };
}
