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

async function compare(db: Sql, schema: string, table: Table): Promise<Difference[]> {
  const { rows } = await sql<Omit<Difference, 'table'>>`
    select id, to_jsonb(live) as live, to_jsonb(replayed) as replayed
    from ${sql.id(schema, table)} live full join ${sql.id('pg_temp', table)} replayed using (id)
    where to_jsonb(live) is distinct from to_jsonb(replayed)
    order by id limit ${MAX_DIFFERENCES_PER_TABLE}`.execute(db);
  return rows.map((row) => ({ table, ...row }));
}

/** Replays the log beside the live projections and compares them, in one snapshot. Nothing is changed. */
export const verifyReplay = (
  database: Sql,
  progress?: Progress,
): Promise<{ position: number; differences: Difference[] }> =>
  Snapshot.take(database, async ({ db, position }) => {
    const schema = await liveSchema(db);
    // A temporary table hides the live one of the same name, from this connection alone.
    for (const table of TABLES) {
      await sql`create temporary table ${sql.id(table)} (like ${sql.id(schema, table)} including all) on commit drop`.execute(
        db,
      );
    }
    await replayLog(db, 0, (done) => progress?.(done, position));
    const differences: Difference[] = [];
    for (const table of TABLES) differences.push(...(await compare(db, schema, table)));
    return { position, differences };
  });
