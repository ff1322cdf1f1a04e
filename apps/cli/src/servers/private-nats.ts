import { hash } from 'node:crypto';
import { join } from 'node:path';
import { ExplainedError, reachableHost, type Config, type Settings } from '#platform';
import { writePrivateJson } from '../files/private-file.js';
import { natsAccounts, natsPassword, publisherUrlOf } from './nats-users.js';
import { becomesFree, keptPort, keptPortInUse } from './ports.js';
import { natsAnswers } from './probes.js';
import { findNats } from './programs.js';
import {
  becomesReady,
  handleOf,
  launchServer,
  runningServer,
  stopServer,
  type PrivateServer,
} from './server-process.js';

/** Left to itself, NATS takes three quarters of what is free, and refuses a stream whose limit is above that. */
const STORE_BYTES = 2 ** 40;

async function adoptOrLaunch(settings: Settings, config: Config): Promise<PrivateServer> {
  const { home, natsBind } = settings;
  const port = settings.natsPort ?? (await keptPort(home, 'nats', natsBind));
  const configuration = {
    host: natsBind,
    port,
    jetstream: { store_dir: join(home, 'nats'), max_file_store: STORE_BYTES },
    accounts: natsAccounts(home, config),
  };
  const fingerprint = hash('sha256', JSON.stringify(configuration));

  const running = runningServer(home, 'nats');
  if (running?.fingerprint === fingerprint && (await becomesReady(running, natsAnswers)))
    return handleOf(running);
  if (running) await stopServer(running);

  const program = findNats(settings);
  if (!program)
    throw new ExplainedError('nats-server is not installed. `reprise doctor` says how to get it.');
  if (!(await becomesFree(port, natsBind)))
    throw new ExplainedError(
      settings.natsPort
        ? `Port ${port} is in use. Free it, or set REPRISE_NATS_PORT to another.`
        : keptPortInUse(home, 'nats', port),
    );

  const file = join(home, 'secrets', 'nats.conf');
  writePrivateJson(file, configuration);
  return launchServer(home, 'nats', {
    command: [program, '--config', file],
    url: `nats://reprise:${natsPassword(home, 'reprise')}@${reachableHost(natsBind)}:${port}`,
    fingerprint,
    answers: natsAnswers,
  });
}

/** Starts this home's NATS, or adopts the one that runs if it has the same configuration. */
export async function startPrivateNats(
  settings: Settings,
  config: Config,
): Promise<PrivateServer & { publisherUrl: string }> {
  const server = await adoptOrLaunch(settings, config);
  return { ...server, publisherUrl: publisherUrlOf(settings.home, server.url) };
}
