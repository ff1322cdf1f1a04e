import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { ExplainedError, messageOf, type Settings } from '#platform';
import { demoOption, settingsFor, type HomeOption } from '../home-option.js';
import { holdHome } from '../lifecycle/home-lock.js';
import { untilStopped, withLifetime, type Lifetime } from '../lifecycle/lifetime.js';
import { liveRun, recordedRun } from '../running/run-record.js';
import { dataFolder } from '../servers/postgres-data.js';
import { startPrivatePostgres } from '../servers/private-postgres.js';
import { probePostgres } from '../servers/probes.js';
import { runningServer } from '../servers/server-process.js';
import { count, plainLine, printJson, withoutSecrets } from '../terminal.js';

async function reachDatabase(settings: Settings, lifetime: Lifetime): Promise<string> {
  const { home } = settings;
  const run = liveRun(home) ?? recordedRun(home, 'up');
  const url = settings.databaseUrl ?? run?.settings.databaseUrl;
  if (url) return url;
  if (runningServer(home, 'postgres')) return (await startPrivatePostgres(settings)).url;
  if (!existsSync(dataFolder(home)))
    throw new ExplainedError(`${home} has no database. Set REPRISE_HOME or REPRISE_DATABASE_URL.`);

  holdHome(home);
  const server = await startPrivatePostgres(settings);
  lifetime.defer(() => server.stop());
  return server.url;
}

async function verify(options: HomeOption & { json?: boolean }, lifetime: Lifetime): Promise<void> {
  const url = await reachDatabase(settingsFor(options), lifetime);
  await probePostgres(url).catch((error: unknown) => {
    throw new ExplainedError(`Cannot reach Postgres at ${withoutSecrets(url)}: ${messageOf(error)}`);
  });
  const { verifyReplay } = await import('#db');
  const result = await Promise.race([verifyReplay(url), untilStopped(lifetime)]);
  if (!result) throw new ExplainedError('The replay was stopped before it had an answer.');
  const { position, differences } = result;

  if (differences.length > 0) process.exitCode = 1;
  if (options.json) return printJson(result);
  for (const { table, id, live, replayed } of differences) {
    console.log(plainLine(`${table} ${id}`));
    console.log(`  live:     ${JSON.stringify(live)}\n  replayed: ${JSON.stringify(replayed)}`);
  }
  console.log(
    differences.length === 0
      ? `The projections match a replay of the log, up to position ${position}.`
      : `The projections differ from a replay of the log in ${count(differences.length, 'row')}.`,
  );
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('replay the log, whether or not Reprise is running')
    .requiredOption('--verify', 'compare the result with the live projections')
    .option('--json', 'print JSON')
    .addOption(demoOption())
    .action((options: HomeOption) => withLifetime((lifetime) => verify(options, lifetime)));
}
