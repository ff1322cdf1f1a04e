import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ExplainedError, keptSecret, messageOf, type Settings } from '#platform';
import { becomesFree, keptPort, keptPortInUse } from './ports.js';
import { createData, dataFolder, postgresFor } from './postgres-data.js';
import { postgresUserPrefix } from './postgres-user.js';
import { postgresAnswers } from './probes.js';
import {
  becomesReady,
  handleOf,
  lastServer,
  launchServer,
  runningServer,
  stopServer,
  type PrivateServer,
} from './server-process.js';

const LOOPBACK = '127.0.0.1';
const LEFTOVERS_TIMEOUT_MS = 30_000;

/** Postgres judges its pid file by the bare pid, which may now be a zombie's or a stranger's. */
function removeStalePidFile(home: string): void {
  const file = join(dataFolder(home), 'postmaster.pid');
  if (existsSync(file) && parseInt(readFileSync(file, 'utf8')) === lastServer(home, 'postgres')?.pid)
    rmSync(file);
}

async function launch(settings: Settings): Promise<PrivateServer> {
  const { home } = settings;
  const programs = postgresFor(settings);
  if (!programs) throw new ExplainedError('Postgres is not installed. `reprise doctor` says how to get it.');

  const passwordFile = join(home, 'secrets', 'postgres-password');
  const password = keptSecret(passwordFile);
  if (!existsSync(dataFolder(home))) await createData(home, programs, passwordFile);
  const port = await keptPort(home, 'postgres', LOOPBACK);
  if (!(await becomesFree(port, LOOPBACK))) throw new ExplainedError(keptPortInUse(home, 'postgres', port));

  const options = [`listen_addresses=${LOOPBACK}`, `port=${port}`, 'unix_socket_directories=', 'fsync=on'];
  const command = [
    ...(await postgresUserPrefix(dataFolder(home))),
    programs.postgres,
    '-D',
    dataFolder(home),
    ...options.flatMap((option) => ['-c', option]),
  ];
  const url = `postgres://reprise:${password}@${LOOPBACK}:${port}/reprise`;

  const deadline = performance.now() + LEFTOVERS_TIMEOUT_MS;
  for (;;) {
    removeStalePidFile(home);
    try {
      return await launchServer(home, 'postgres', { command, url, answers: postgresAnswers });
    } catch (error) {
      // The children of a killed server hold its shared memory until they notice that it is gone.
      if (!messageOf(error).includes('is still in use') || performance.now() > deadline) throw error;
    }
  }
}

/** Starts this home's Postgres, or adopts the one that runs. Its URL is the same every time. */
export async function startPrivatePostgres(settings: Settings): Promise<PrivateServer> {
  const running = runningServer(settings.home, 'postgres');
  if (running && (await becomesReady(running, postgresAnswers))) return handleOf(running);
  if (running) await stopServer(running);
  return launch(settings);
}
