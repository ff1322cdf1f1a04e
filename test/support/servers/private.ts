import { readSettings, type Config } from '#platform';
import { startPrivateNats } from '../../../apps/cli/src/servers/private-nats.js';
import { startPrivatePostgres } from '../../../apps/cli/src/servers/private-postgres.js';
import type { PrivateServer } from '../../../apps/cli/src/servers/server-process.js';

const settingsFor = (folder: string) =>
  readSettings({ REPRISE_HOME: folder, REPRISE_SERVER_PATH: process.env.REPRISE_SERVER_PATH });

async function restartable<Server extends PrivateServer>(start: () => Promise<Server>) {
  let server = await start();
  return {
    ...server,
    stop: () => server.stop(),
    async restart() {
      await server.stop();
      server = await start();
    },
  };
}

export const startPostgres = (folder: string) => restartable(() => startPrivatePostgres(settingsFor(folder)));

export const startNats = (folder: string, config: Config) =>
  restartable(() => startPrivateNats(settingsFor(folder), config));
