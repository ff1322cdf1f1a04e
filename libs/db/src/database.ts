import { Kysely, PostgresDialect } from 'kysely';
import { openPool } from './engine/postgres/pool.js';
import type { Schema } from './engine/postgres/schema.js';
import { connectionName } from './engine/upgrade/connections.js';
import { refusalOf, storedVersion } from './engine/upgrade/stored-version.js';
import { setUpIfEmpty } from './engine/upgrade/upgrade.js';
import { PROJECTIONS } from './projections.js';

/** What a process can work with. None of these upgrades a database. */
export type DatabaseNeed =
  /** This release's tables, which are made if the database is empty. */
  | 'set-up'
  /** This release's tables. */
  | 'current'
  /** Only the log, which may be an older release's. */
  | 'log';

async function meet(need: DatabaseNeed, database: Database): Promise<void> {
  if (need === 'set-up') return setUpIfEmpty(database, PROJECTIONS);
  const stored = await storedVersion(database, PROJECTIONS);
  if (stored.is === 'empty' || (stored.is === 'older' && need === 'current')) throw refusalOf(stored.is);
}

export class Database extends Kysely<Schema> {
  /** Connects, whatever the database holds. `service` names this process to Postgres, in one word. */
  static async connect(url: string, service: string): Promise<Database> {
    const pool = await openPool(url, connectionName(service, PROJECTIONS));
    return new Database({ dialect: new PostgresDialect({ pool }) });
  }

  /** Connects, and refuses a database that does not meet the need. */
  static async open(url: string, service = 'command', need: DatabaseNeed = 'set-up'): Promise<Database> {
    const database = await Database.connect(url, service);
    try {
      await meet(need, database);
      return database;
    } catch (error) {
      await database.destroy();
      throw error;
    }
  }
}
