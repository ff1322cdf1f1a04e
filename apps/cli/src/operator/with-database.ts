import { existsSync } from 'node:fs';
import type { Database, DatabaseNeed } from '#db';
import { ExplainedError, messageOf, type Settings } from '#platform';
import { holdHome } from '../lifecycle/home-lock.js';
import { withLifetime, type Lifetime } from '../lifecycle/lifetime.js';
import { liveRun, recordedRun } from '../running/run-record.js';
import { dataFolder } from '../servers/postgres-data.js';
import { startPrivatePostgres } from '../servers/private-postgres.js';
import { probePostgres } from '../servers/probes.js';
import { runningServer } from '../servers/server-process.js';
import { settingsFor, type HomeOption } from '../terminal/home-option.js';
import { withoutSecrets } from '../terminal/terminal.js';

/** What an operator's command works with. */
export interface DatabaseAccess {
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
  options: HomeOption & { need?: DatabaseNeed },
  work: (access: DatabaseAccess) => Promise<void>,
): Promise<void> =>
  withLifetime(async (lifetime) => {
    const { need = 'current' } = options;
    const settings = settingsFor(options);
    const databaseUrl = await databaseUrlOf(settings, need === 'set-up', lifetime);
    await probePostgres(databaseUrl).catch((error: unknown) => {
      throw new ExplainedError(
        `Cannot reach Postgres at ${withoutSecrets(databaseUrl)}: ${messageOf(error)}`,
      );
    });
    const db = await import('#db');
    const database = await db.Database.open(databaseUrl, 'command', need);
    lifetime.defer(() => database.destroy());
    await work({ db, database, databaseUrl, settings, signal: lifetime.signal });
  });
