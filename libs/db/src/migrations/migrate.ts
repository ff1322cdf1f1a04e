import { Migrator, sql, type Migration } from 'kysely';
import { ExplainedError, messageOf } from '#platform';
import type { Sql } from '../schema.js';
import { log } from './0001-log.js';
import { sessions } from './0002-sessions.js';
import { loops } from './0003-loops.js';
import { plans } from './0004-plans.js';
import { reviews } from './0005-reviews.js';

const script = (statements: string): Migration => ({
  async up(db) {
    await sql.raw(statements).execute(db);
  },
});

const MIGRATIONS = {
  '0001-log': script(log),
  '0002-sessions': script(sessions),
  '0003-loops': script(loops),
  '0004-plans': script(plans),
  '0005-reviews': script(reviews),
};

/** Kysely takes a lock for this, so services may start together. */
export async function migrate(db: Sql): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(MIGRATIONS) } });
  const { error } = await migrator.migrateToLatest();
  if (error) throw new ExplainedError(`Cannot prepare the database: ${messageOf(error)}`);
}
