import { rmSync } from 'node:fs';
import { join } from 'node:path';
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
    async restart(meanwhile?: () => void) {
      await server.stop();
      meanwhile?.();
      server = await start();
    },
  };
}

export const startPostgres = (folder: string) => restartable(() => startPrivatePostgres(settingsFor(folder)));

export async function startNats(folder: string, config: Config) {
  const nats = await restartable(() => startPrivateNats(settingsFor(folder), config));
  const removeStore = () => rmSync(join(folder, 'nats'), { recursive: true });
  return { ...nats, restartEmpty: () => nats.restart(removeStore) };
}
