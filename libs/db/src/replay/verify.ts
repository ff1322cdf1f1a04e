import { sql } from 'kysely';
import { TABLES, type Table } from '#domain';
import { liveSchema } from '../database.js';
import { Snapshot } from '../projections/snapshot.js';
import type { Sql } from '../schema.js';
import { replayLog, type Progress } from './replay.js';

const MAX_DIFFERENCES_PER_TABLE = 100;

export interface Difference {
  table: Table;
  id: string;
  live: unknown;
  replayed: unknown;
}

async function compare(db: Sql, schema: string): Promise<Difference[]> {
  const ofEachTable = TABLES.map(
    (table) => sql`(
      select ${sql.lit(table)} as "table", id, to_jsonb(live) as live, to_jsonb(replayed) as replayed
      from ${sql.id(schema, table)} live full join ${sql.id('pg_temp', table)} replayed using (id)
      where to_jsonb(live) is distinct from to_jsonb(replayed)
      order by id limit ${sql.lit(MAX_DIFFERENCES_PER_TABLE)})`,
  );
  return (await sql<Difference>`${sql.join(ofEachTable, sql` union all `)}`.execute(db)).rows;
}

/**
 * Leads the projections' names to empty temporary tables, for this transaction alone. The connection keeps
 * those, since making them is most of what a short log costs.
 */
async function useEmptyCopies(db: Sql, schema: string): Promise<void> {
  const statements = [
    ...TABLES.flatMap((table) => [
      sql`create temporary table if not exists ${sql.id(table)} (like ${sql.id(schema, table)} including all)`,
      sql`delete from ${sql.id('pg_temp', table)}`,
    ]),
    sql`set search_path to ${sql.id(schema)}, pg_temp`,
    sql`set local search_path to pg_temp, ${sql.id(schema)}`,
  ];
  await sql`${sql.join(statements, sql`;`)}`.execute(db);
}

/** Replays the log beside the live projections and compares them, in one snapshot. Nothing is changed. */
export const verifyReplay = (
  database: Sql,
  progress?: Progress,
): Promise<{ position: number; differences: Difference[] }> =>
  Snapshot.take(database, async ({ db, position }) => {
    const schema = await liveSchema(db);
    await useEmptyCopies(db, schema);
    await replayLog(db, 0, (done) => progress?.(done, position));
    return { position, differences: await compare(db, schema) };
  });
