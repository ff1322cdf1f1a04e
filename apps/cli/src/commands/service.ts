import type { Command } from 'commander';
import { ExplainedError, Installation, messageOf, readConfig, type Settings } from '#platform';
import { liveWithHome } from '../lifecycle/live-with-home.js';
import { untilStopped, withLifetime } from '../lifecycle/lifetime.js';
import { keepBackbone, SERVICES } from '../lifecycle/services.js';
import { upgradeIfOlder } from '../operator/upgrade.js';
import { localApi } from '../running/find-install.js';
import { recordedRun, recordRun } from '../running/run-record.js';
import { SERVICE_NAMES, type ServiceName } from '../running/service-name.js';
import { refuseBusyPort } from '../servers/ports.js';
import { probePostgres } from '../servers/probes.js';
import { runningServer, type ServerName } from '../servers/server-process.js';
import { settingsFor } from '../terminal/home-option.js';

function privateUrl(home: string, name: ServerName, variable: string): string {
  const server = runningServer(home, name);
  if (server) return server.url;
  throw new ExplainedError(
    `${variable} is not set, and no private ${name} server is running on ${home}. ` +
      'Set it, or run everything with `reprise up`.',
  );
}

const installationOf = (settings: Settings) =>
  new Installation(settings, readConfig(settings.home), {
    databaseUrl: settings.databaseUrl ?? privateUrl(settings.home, 'postgres', 'REPRISE_DATABASE_URL'),
    natsUrl: settings.natsUrl ?? privateUrl(settings.home, 'nats', 'REPRISE_NATS_URL'),
  });

async function runAlone(name: ServiceName): Promise<void> {
  const settings = settingsFor({});
  const installation = installationOf(settings);
  if (name === 'gateway') await refuseBusyPort(settings);

  await withLifetime(async (lifetime) => {
    await upgradeIfOlder(installation, name, lifetime.signal);
    const running = await SERVICES[name].start(await keepBackbone(installation, name, lifetime));
    lifetime.defer(() => running.close());
    recordRun(settings.home, name);
    liveWithHome(settings.home, lifetime);
    console.log(`The ${name} is running${name === 'gateway' ? ` at ${settings.url}` : ''}.`);
    await untilStopped(lifetime);
  });
}

async function askOverNats(name: Exclude<ServiceName, 'gateway'>, installation: Installation): Promise<void> {
  const { ask, Broker, queries } = await import('#bus');
  const broker = await Broker.connect(installation);
  const ready = queries.ready(name === 'auto-loop' ? 'loop' : 'session');
  if (!(await ask(broker, ready, null).finally(() => broker.close())))
    throw new ExplainedError(`The ${name} is running, but does not answer over NATS.`);
}

/** Any copy may answer over NATS, so the home's own record says whether this one has started. */
async function check(name: ServiceName): Promise<void> {
  const { home } = settingsFor({});
  const run = [recordedRun(home, name), recordedRun(home, 'up')].find((recorded) => recorded?.alive);
  if (!run) throw new ExplainedError(`No ${name} is running on ${home}, or it is still starting.`);

  if (name === 'gateway') {
    await localApi(run.settings).call('GET /health', {});
  } else {
    const installation = installationOf(run.settings);
    await probePostgres(installation.servers.databaseUrl).catch((error: unknown) => {
      throw new ExplainedError(`Cannot use Postgres: ${messageOf(error)}`);
    });
    await askOverNats(name, installation);
  }
  console.log(`The ${name} is ready.`);
}

export function addServices(program: Command): void {
  for (const name of SERVICE_NAMES)
    program
      .command(name)
      .description(`run only the service that ${SERVICES[name].summary}`)
      .option('--check', 'start nothing, and exit with 0 only if it is ready on this home')
      .action((options: { check?: boolean }) => (options.check ? check(name) : runAlone(name)));
}
