import { Migrator, sql, type Migration } from 'kysely';
import { ExplainedError, messageOf } from '#platform';
import type { Sql } from '../schema.js';
import { composer } from './0001-initial/composer.js';
import { git } from './0001-initial/git.js';
import { log } from './0001-initial/log.js';
import { outages } from './0001-initial/outages.js';
import { schedules } from './0001-initial/schedules.js';
import { sessions } from './0001-initial/sessions.js';
import { loops } from './0001-initial/loops.js';
import { plans } from './0001-initial/plans.js';
import { reviews } from './0001-initial/reviews.js';

const script = (statements: string): Migration => ({
  async up(db) {
    await sql.raw(statements).execute(db);
  },
});

const MIGRATIONS = {
  '0001-initial': script([log, sessions, loops, plans, reviews, outages, schedules, git, composer].join('')),
};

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
