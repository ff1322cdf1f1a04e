import { Migrator, sql, type Migration } from 'kysely';
import { ExplainedError, messageOf } from '#platform';
import type { Sql } from '../schema.js';
import * as initial from './0001-initial/index.js';

const script = (statements: string): Migration => ({
  async up(db) {
    await sql.raw(statements).execute(db);
  },
});

// No feature's statements name another's tables, so their order does not matter.
const MIGRATIONS = { '0001-initial': script(Object.values(initial).join('')) };

/** Kysely takes a lock for this, so services may start together. */
export async function migrate(db: Sql): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(MIGRATIONS) } });
  const { error } = await migrator.migrateToLatest();
  if (!error) return;
  const isForeign = messageOf(error).startsWith('corrupted migrations');
  throw new ExplainedError(
    isForeign
      ? 'The database was made by another release of Reprise, and is left as it is. Run that release, or use an empty home.'
      : `Cannot prepare the database: ${messageOf(error)}`,
  );
}
