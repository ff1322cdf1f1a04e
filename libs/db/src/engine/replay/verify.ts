import { sql } from 'kysely';
import type { Table } from '#domain';
import type { Sql } from '../postgres/schema.js';
import { createTables, tablesOf, type Projections } from '../projections/definitions.js';
import { Snapshot } from '../projections/snapshot.js';
import { replayLog, type Progress } from './replay.js';
import { liveSchema } from './schemas.js';

const MAX_DIFFERENCES_PER_TABLE = 100;

interface Difference {
  table: Table;
  id: string;
  live: unknown;
  replayed: unknown;
}

async function compare(db: Sql, schema: string, tables: string[]): Promise<Difference[]> {
  const ofEachTable = tables.map(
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
async function useEmptyTables(db: Sql, schema: string, projections: Projections): Promise<void> {
  await sql`set search_path to ${sql.id(schema)}, pg_temp; set local search_path to pg_temp, ${sql.id(schema)}`.execute(
    db,
  );
  const { rows: kept } =
    await sql`select from pg_class where relnamespace = pg_my_temp_schema() limit 1`.execute(db);
  if (kept.length === 0) return createTables(db, projections, { search: false });
  const emptying = tablesOf(projections).map((table) => sql`delete from ${sql.id('pg_temp', table)}`);
  await sql`${sql.join(emptying, sql`;`)}`.execute(db);
}

/** Replays the log beside the live projections and compares them, in one snapshot. Nothing is changed. */
export const verify = (
  database: Sql,
  projections: Projections,
  progress?: Progress,
): Promise<{ position: number; differences: Difference[] }> =>
  Snapshot.take(database, async ({ db, position }) => {
    const schema = await liveSchema(db);
    await useEmptyTables(db, schema, projections);
    await replayLog(db, projections, { onStep: (done) => progress?.(done, position) });
    return { position, differences: await compare(db, schema, tablesOf(projections)) };
  });
