import { hash } from 'node:crypto';
import { sql } from 'kysely';
import type { Recorded, RowCache, Rows, Table } from '#domain';
import type { Sql } from '../postgres/schema.js';

interface TableDefinition<Column extends PropertyKey = string> {
  /** Each field of the row, with its type and constraints in SQL. */
  columns: Record<Column, string>;
  /** What follows `create index on TABLE`. */
  indexes?: string[];
  /** Those that its indexes call: what follows each signature in `create function`. */
  functions?: Record<string, string>;
}

export type TableDefinitions = { [T in Table]: TableDefinition<keyof Rows[T]> };

/** All that decides what a release makes of a log. */
export interface Projections {
  /** Raised by hand. It tells which of two releases is the newer. */
  version: number;
  tables: Record<string, TableDefinition>;
  evolve: (rows: RowCache, event: Recorded) => void;
}

export const tablesOf = ({ tables }: Projections): string[] => Object.keys(tables);

export const functionsOf = ({ tables }: Projections): Record<string, string> =>
  Object.fromEntries(Object.values(tables).flatMap(({ functions = {} }) => Object.entries(functions)));

const functionStatements = (projections: Projections): string[] =>
  Object.entries(functionsOf(projections)).map(
    ([signature, body]) => `create or replace function ${signature} ${body}`,
  );

/** No projector reads through one, and it takes far less time to build whole than row by row. */
const isForSearch = (index: string) => index.startsWith('using gin');

const tableStatements = ({ tables }: Projections, { search = true } = {}): string[] =>
  Object.entries(tables).flatMap(([table, { columns, indexes = [] }]) => {
    const typed = Object.entries(columns).map(([column, type]) => `"${column}" ${type}`);
    return [
      `create table "${table}" (${typed.join(', ')})`,
      ...indexes
        .filter((index) => search || !isForSearch(index))
        .map((index) => `create index on "${table}" ${index}`),
    ];
  });

/** Changes with any definition, but not with the order in which the tables are listed. */
export function fingerprintOf(projections: Projections): string {
  const statements = [...functionStatements(projections), ...tableStatements(projections)];
  return hash('sha256', statements.sort().join(';')).slice(0, 16);
}

/** In the first schema of the connection's search path. */
export async function createFunctions(db: Sql, projections: Projections): Promise<void> {
  await sql.raw(functionStatements(projections).join(';')).execute(db);
}

/** In the first schema of the connection's search path. Their functions must be on that path. */
export async function createTables(
  db: Sql,
  projections: Projections,
  options?: { search: boolean },
): Promise<void> {
  await sql.raw(tableStatements(projections, options).join(';')).execute(db);
}

/** For tables that were created without them. With a pool for `db`, they are built side by side. */
export async function createSearchIndexes(db: Sql, schema: string, { tables }: Projections): Promise<void> {
  // Named, since Postgres would pick the same name for two that it builds at once.
  const statements = Object.entries(tables).flatMap(([table, { indexes = [] }]) =>
    indexes
      .filter(isForSearch)
      .map(
        (index, at) =>
          sql`create index ${sql.id(`${table}_search_${at}`)} on ${sql.id(schema, table)} ${sql.raw(index)}`,
      ),
  );
  await Promise.all(statements.map((statement) => statement.execute(db)));
}
