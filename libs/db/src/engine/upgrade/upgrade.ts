import { sql } from 'kysely';
import { ExplainedError, messageOf } from '#platform';
import { logPosition } from '../log/read.js';
import { migrate } from '../migrations/migrate.js';
import type { Sql } from '../postgres/schema.js';
import type { Projections } from '../projections/definitions.js';
import type { Progress } from '../replay/replay.js';
import { refuseOlderServices } from './connections.js';
import { replaceProjections } from './replace-projections.js';
import { refusalOf, storedVersion } from './stored-version.js';
import { watchingWaits, type WaitWatcher } from './watch-waits.js';

/** That of Kysely's migrator, so that a starting release 1 waits for it too. */
const VERSION_LOCK = sql.raw('3853314791062309107');

export interface UpgradeSteps extends WaitWatcher {
  /** Saves the log, which is still as the older release left it. Nothing is appended meanwhile. */
  exportLog(from: { version: number; position: number }): Promise<void>;
  rebuilding: Progress;
}

/** Every start takes this lock, so none begins on a database that is being upgraded. */
async function lockVersion(db: Sql, projections: Projections) {
  await sql`select pg_advisory_xact_lock(${VERSION_LOCK})`.execute(db);
  return storedVersion(db, projections);
}

async function bringUpToDate(db: Sql, projections: Projections, progress?: Progress): Promise<void> {
  await migrate(db);
  await replaceProjections(db, projections, progress);
}

const setUp = (db: Sql, projections: Projections) =>
  bringUpToDate(db, projections).catch((error: unknown) => {
    throw new ExplainedError(`Cannot prepare the database: ${messageOf(error)}`);
  });

/** Sets up an empty database, and refuses one of another release. */
export const setUpIfEmpty = (database: Sql, projections: Projections): Promise<void> =>
  database.transaction().execute(async (db) => {
    const stored = await lockVersion(db, projections);
    if (stored.is === 'older') throw refusalOf('older');
    if (stored.is === 'empty') await setUp(db, projections);
  });

async function upgradeFrom(version: number, db: Sql, projections: Projections, steps: UpgradeSteps) {
  await refuseOlderServices(db, projections);
  // The export takes long, on another connection, and so may the wait for a lock.
  await sql`set local idle_in_transaction_session_timeout = 0; set local statement_timeout = 0`.execute(db);
  await sql`lock table "logHead" in exclusive mode`.execute(db);
  await steps.exportLog({ version, position: await logPosition(db) });
  await bringUpToDate(db, projections, steps.rebuilding);
  // A service that had lost its connection may be back.
  await refuseOlderServices(db, projections);
}

const notUpgraded = (error: unknown) =>
  new ExplainedError(
    `The database was not upgraded. ${messageOf(error)}\n` +
      'Nothing in it has changed. Fix the cause and start again, or go back by starting the older release.',
  );

/**
 * Brings an older database up to this release, and answers whether there was one. It is one transaction,
 * so however it ends, the database is either as the older release left it or wholly upgraded.
 */
export async function upgrade(pool: Sql, projections: Projections, steps: UpgradeSteps): Promise<boolean> {
  try {
    return await pool.transaction().execute((transaction) =>
      watchingWaits({ pool, transaction }, steps, async () => {
        const stored = await lockVersion(transaction, projections);
        if (stored.is !== 'older') return false;
        await upgradeFrom(stored.version, transaction, projections, steps).catch((error: unknown) => {
          throw notUpgraded(error);
        });
        return true;
      }),
    );
  } catch (error) {
    steps.signal.throwIfAborted();
    if (error instanceof ExplainedError) throw error;
    // Postgres went away, perhaps between the commit and its answer.
    throw new ExplainedError(
      `Cannot prepare the database: ${messageOf(error)}\nNo upgrade is left half done. Start again.`,
    );
  }
}
