import { mkdir, open } from 'node:fs/promises';
import { join } from 'node:path';
import type { UpgradeSteps } from '#db';
import { counted } from '#events';
import { ExplainedError, messageOf, type Installation } from '#platform';
import { progressReport } from '../terminal/progress-bar.js';
import { exportsFolder, exportToFile } from './export-file.js';
import type { DatabaseAccess } from './with-database.js';

type Say = (line: string) => void;

/** A power cut after the upgrade's commit must not lose the export's name. */
async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

export function upgradeSteps(
  access: Pick<DatabaseAccess, 'db' | 'database' | 'signal'>,
  home: string,
  say: Say,
): UpgradeSteps {
  const { signal } = access;
  const folder = exportsFolder(home);
  return {
    signal,
    waitingFor: (client) => say(`Waiting for a lock in Postgres, held by ${client}.`),
    async exportLog({ version, position }) {
      // Another try has the same name, so a service that keeps restarting does not fill the disk.
      const file = join(folder, `before-upgrade-v${version}-at-${position}.jsonl`);
      say(`Upgrading the database. Exporting ${counted(position, 'event')} to ${file} first.`);
      try {
        await mkdir(folder, { recursive: true, mode: 0o700 });
        // The older release must be able to import it, and an upgrade leaves uploads as they are.
        await exportToFile(access, file, progressReport('The export', signal, say), { withUploads: false });
        await flushFolder(folder);
      } catch (error) {
        throw new ExplainedError(`The export to ${file} failed: ${messageOf(error)}`);
      }
      say('Rebuilding the projections.');
    },
    rebuilding: progressReport('The rebuild', signal, say),
  };
}

/** Only a service that is starting may call this. */
export async function upgradeIfOlder(
  { settings, servers }: Installation,
  service: string,
  signal: AbortSignal,
  say: Say = console.error,
): Promise<void> {
  const db = await import('#db');
  const database = await db.Database.connect(servers.databaseUrl, service);
  try {
    if (await db.upgradeDatabase(database, upgradeSteps({ db, database, signal }, settings.home, say)))
      say('The database is upgraded.');
  } finally {
    await database.destroy();
  }
}
