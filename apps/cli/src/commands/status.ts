import type { Command } from 'commander';
import { findInstall } from '../running/find-install.js';
import { publisherUrlOf } from '../servers/nats-users.js';
import { lastServer, runningServer } from '../servers/server-process.js';
import { demoOption, settingsFor, type HomeOption } from '../terminal/home-option.js';
import { printColumns, printJson, withoutSecrets } from '../terminal/terminal.js';

async function readStatus(options: HomeOption) {
  const { settings, pid, api } = findInstall(settingsFor(options));
  const { home, databaseUrl, natsUrl } = settings;
  const privateNatsUrl = natsUrl ? undefined : lastServer(home, 'nats')?.url;
  return {
    url: settings.url,
    databaseUrl: databaseUrl ?? lastServer(home, 'postgres')?.url ?? null,
    natsUrl: natsUrl ?? privateNatsUrl ?? null,
    natsPublisherUrl: privateNatsUrl ? publisherUrlOf(home, privateNatsUrl) : null,
    position: await api.position(),
    pids: {
      reprise: pid,
      postgres: databaseUrl ? null : (runningServer(home, 'postgres')?.pid ?? null),
      nats: natsUrl ? null : (runningServer(home, 'nats')?.pid ?? null),
    },
  };
}

const describe = (url: string | null, pid: number | null) =>
  withoutSecrets(url ?? 'unknown') + (pid ? ` (pid ${pid})` : '');

async function status(options: HomeOption & { json?: boolean }): Promise<void> {
  const found = await readStatus(options);
  if (options.json) return printJson(found);
  printColumns([
    ['Reprise', describe(found.url, found.pids.reprise)],
    ['Postgres', describe(found.databaseUrl, found.pids.postgres)],
    ['NATS', describe(found.natsUrl, found.pids.nats)],
    ['State', found.position === null ? 'not ready' : `ready, with the log at position ${found.position}`],
  ]);
}

export function addStatus(program: Command): void {
  program
    .command('status')
    .description('show where Reprise and its servers are running')
    .option('--json', 'print JSON, in which the URLs carry their passwords')
    .addOption(demoOption())
    .action(status);
}
