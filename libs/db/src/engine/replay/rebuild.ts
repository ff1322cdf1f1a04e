import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { ExplainedError, hasCode } from '#platform';
import { logPosition } from '../log/read.js';
import type { Sql } from '../postgres/schema.js';
import {
  createFunctions,
  createSearchIndexes,
  createTables,
  tablesOf,
  type Projections,
} from '../projections/definitions.js';
import { replayLog, type Progress } from './replay.js';
import { liveSchema, schemaBeside } from './schemas.js';

/** Writers wait behind a swap that waits, so it soon steps back and tries again. */
const SWAP_WAITS = '250ms';
const TRY_AGAIN_AFTER_MS = 2000;
const LOCK_NOT_TAKEN = ['55P03', '40P01'];

interface Site {
  live: string;
  beside: string;
  /** The connection on which the projections' names lead to the new tables. */
  builder: Sql;
  projections: Projections;
}

async function prepare({ live, beside, builder, projections }: Site): Promise<void> {
  const { rows } = await sql<{
    mine: boolean;
  }>`select pg_try_advisory_lock(hashtext(${beside})) as mine`.execute(builder);
  if (!rows[0]?.mine) throw new ExplainedError('Another rebuild is running. Wait for it.');
  await sql`drop schema if exists ${sql.id(beside)} cascade`.execute(builder);
  await sql`create schema ${sql.id(beside)}`.execute(builder);
  // The live tables are of the same version, so both sets share the functions.
  await createFunctions(builder, projections);
  // The swap's commit waits for the disk, and so for all that was written before it.
  await sql`set synchronous_commit = off`.execute(builder);
  await sql`set search_path to ${sql.id(beside)}, ${sql.id(live)}`.execute(builder);
  await createTables(builder, projections, { search: false });
}

/** Answers false if a long read was in the way. */
async function swap(
  database: Sql,
  { live, beside, projections }: Site,
  catchUp: () => Promise<void>,
): Promise<boolean> {
  try {
    await database.transaction().execute(async (db) => {
      await sql`set local lock_timeout = ${sql.lit(SWAP_WAITS)}`.execute(db);
      await sql`lock table "logHead" in exclusive mode`.execute(db);
      await catchUp();
      // Every read begins at the head. One that began before the last rows were built must end before the swap.
      await sql`lock table "logHead" in access exclusive mode`.execute(db);
      for (const table of tablesOf(projections)) {
        await sql`drop table if exists ${sql.id(live, table)}`.execute(db);
        await sql`alter table ${sql.id(beside, table)} set schema ${sql.id(live)}`.execute(db);
      }
      await sql`drop schema ${sql.id(beside)}`.execute(db);
      await sql`update "logHead" set generation = generation + 1`.execute(db);
    });
    return true;
  } catch (error) {
    if (hasCode(error, ...LOCK_NOT_TAKEN)) return false;
    throw error;
  }
}

/** Builds new projections beside the live ones and swaps them in. Requests wait only for the swap. */
export const rebuild = (database: Sql, projections: Projections, progress: Progress): Promise<number> =>
  database.connection().execute(async (builder) => {
    const live = await liveSchema(builder);
    const site = { live, beside: schemaBeside(live), builder, projections };
    await prepare(site);
    try {
      const total = await logPosition(builder);
      const report = (done: number) => progress(Math.min(done, total), total);
      let position = 0;
      const catchUp = async () => {
        position = await replayLog(builder, projections, { after: position, onStep: report, log: database });
        report(position);
      };
      await catchUp();
      await createSearchIndexes(database, site.beside, projections);
      for (const table of tablesOf(projections)) await sql`analyze ${sql.id(table)}`.execute(builder);
      while (!(await catchUp().then(() => swap(database, site, catchUp)))) await sleep(TRY_AGAIN_AFTER_MS);
      return position;
    } finally {
      await sql`drop schema if exists ${sql.id(site.beside)} cascade`.execute(builder);
      await sql`discard all`.execute(builder);
    }
  });
