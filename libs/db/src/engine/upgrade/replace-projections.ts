import { sql } from 'kysely';
import { logPosition } from '../log/read.js';
import type { Sql } from '../postgres/schema.js';
import {
  createFunctions,
  createTables,
  fingerprintOf,
  functionsOf,
  tablesOf,
  type Projections,
} from '../projections/definitions.js';
import { replayLog, type Progress } from '../replay/replay.js';
import { liveSchema, schemaBeside } from '../replay/schemas.js';

/** By the stored names, since this release may know some of them no more. */
async function dropStoredProjections(db: Sql): Promise<void> {
  const { tables, functions } = await db
    .selectFrom('projectionsVersion')
    .selectAll()
    .executeTakeFirstOrThrow();
  const live = await liveSchema(db);
  const statements = [
    sql`drop schema if exists ${sql.id(schemaBeside(live))} cascade`,
    ...tables.map((table) => sql`drop table if exists ${sql.id(live, table)}`),
    ...functions.map((signature) => sql`drop function if exists ${sql.id(live)}.${sql.raw(signature)}`),
  ];
  await sql`${sql.join(statements, sql`;`)}`.execute(db);
}

/** Builds these projections in place of the stored ones, in the caller's transaction. */
export async function replaceProjections(db: Sql, projections: Projections, progress?: Progress) {
  await dropStoredProjections(db);
  await createFunctions(db, projections);
  await createTables(db, projections);

  const total = await logPosition(db);
  await replayLog(db, projections, { onStep: (done) => progress?.(done, total) });
  const tables = tablesOf(projections);
  // Statistics of empty tables would mislead the planner once they fill.
  if (total > 0) await sql`analyze ${sql.join(tables.map((table) => sql.id(table)))}`.execute(db);

  await db
    .updateTable('projectionsVersion')
    .set({
      version: projections.version,
      fingerprint: fingerprintOf(projections),
      tables,
      functions: Object.keys(functionsOf(projections)),
    })
    .execute();
}
