import { existsSync } from 'node:fs';
import type { Database } from '#db';
import { ExplainedError, messageOf, type Settings } from '#platform';
import { settingsFor, type HomeOption } from '../home-option.js';
import { holdHome } from '../lifecycle/home-lock.js';
import { withLifetime, type Lifetime } from '../lifecycle/lifetime.js';
import { liveRun, recordedRun } from '../running/run-record.js';
import { dataFolder } from '../servers/postgres-data.js';
import { startPrivatePostgres } from '../servers/private-postgres.js';
import { probePostgres } from '../servers/probes.js';
import { runningServer } from '../servers/server-process.js';
import { withoutSecrets } from '../terminal.js';

/** What an operator's command works with. */
export interface Reached {
  db: typeof import('#db');
  database: Database;
  databaseUrl: string;
  settings: Settings;
  signal: AbortSignal;
}

/** The settings of the install that runs on this home, or ran there until a crash. */
export const runSettings = ({ home }: Settings): Settings | undefined =>
  (liveRun(home) ?? recordedRun(home, 'up'))?.settings;

async function databaseUrlOf(settings: Settings, mayCreate: boolean, lifetime: Lifetime): Promise<string> {
  const { home } = settings;
  const url = settings.databaseUrl ?? runSettings(settings)?.databaseUrl;
  if (url) return url;
  if (runningServer(home, 'postgres')) return (await startPrivatePostgres(settings)).url;
  if (!mayCreate && !existsSync(dataFolder(home)))
    throw new ExplainedError(
      `${home} has no database. Run \`reprise up\` to make one, or set REPRISE_HOME or REPRISE_DATABASE_URL.`,
    );

  holdHome(home);
  const server = await startPrivatePostgres(settings);
  lifetime.defer(() => server.stop());
  return server.url;
}

/** Goes to Postgres itself, so that it works when nothing else does. A private server is started for as long as needed. */
export const withDatabase = (
  options: HomeOption & { mayCreate?: boolean },
  work: (reached: Reached) => Promise<void>,
): Promise<void> =>
  withLifetime(async (lifetime) => {
    const settings = settingsFor(options);
    const databaseUrl = await databaseUrlOf(settings, options.mayCreate ?? false, lifetime);
    await probePostgres(databaseUrl).catch((error: unknown) => {
      throw new ExplainedError(
        `Cannot reach Postgres at ${withoutSecrets(databaseUrl)}: ${messageOf(error)}`,
      );
    });
    const db = await import('#db');
    const database = await db.Database.open(databaseUrl);
    lifetime.defer(() => database.destroy());
    await work({ db, database, databaseUrl, settings, signal: lifetime.signal });
  });
