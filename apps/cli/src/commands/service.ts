import type { Command } from 'commander';
import { ExplainedError, Installation, readConfig, readSettings } from '#platform';
import { untilStopped, withLifetime } from '../lifecycle/lifetime.js';
import { refuseBusyPort } from '../lifecycle/preflight.js';
import { SERVICES, type Service } from '../lifecycle/services.js';
import { recordRun } from '../running/run-record.js';
import { runningServer, type ServerName } from '../servers/server-process.js';

function privateUrl(home: string, name: ServerName, variable: string): string {
  const server = runningServer(home, name);
  if (server) return server.url;
  throw new ExplainedError(
    `${variable} is not set, and no private ${name} server is running on ${home}. ` +
      'Set it, or run everything with `reprise up`.',
  );
}

async function runAlone(name: string, service: Service): Promise<void> {
  const settings = readSettings();
  const installation = new Installation(settings, readConfig(settings.home), {
    databaseUrl: settings.databaseUrl ?? privateUrl(settings.home, 'postgres', 'REPRISE_DATABASE_URL'),
    natsUrl: settings.natsUrl ?? privateUrl(settings.home, 'nats', 'REPRISE_NATS_URL'),
  });
  const isGateway = service === SERVICES.gateway;
  if (isGateway) await refuseBusyPort(settings);

  await withLifetime(async (lifetime) => {
    const running = await service.start(installation);
    lifetime.defer(() => running.close());
    if (isGateway) recordRun(settings.home, 'gateway');
    console.log(`The ${name} is running${isGateway ? ` at ${settings.url}` : ''}.`);
    await untilStopped(lifetime);
  });
}

export function addServices(program: Command): void {
  for (const [name, service] of Object.entries(SERVICES))
    program
      .command(name)
      .description(`run only the service that ${service.summary}`)
      .action(() => runAlone(name, service));
}
