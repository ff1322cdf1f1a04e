import { sql } from 'kysely';
import { RowsNeeded, type Row, type RowCache, type RowQuery } from '#domain';
import type { Sql } from '../postgres/schema.js';

async function fetchRows(db: Sql, rows: RowCache, queries: RowQuery[]): Promise<void> {
  const groups = new Map<
    string,
    { table: RowQuery['table']; columns: string[]; filters: Map<string, RowQuery['filter']> }
  >();
  for (const { table, filter } of queries) {
    const columns = Object.keys(filter);
    const group = groups.get(`${table} ${columns.join()}`) ?? { table, columns, filters: new Map() };
    group.filters.set(JSON.stringify(filter), filter);
    groups.set(`${table} ${columns.join()}`, group);
  }
  for (const { table, columns, filters } of groups.values()) {
    const wanted = [...filters.values()];
    const tuples = wanted.map((filter) => sql`(${sql.join(Object.values(filter))})`);
    const names = sql.join(columns.map((column) => sql.id(column)));
    const matches = columns.length === 0 ? sql`true` : sql`(${names}) in (${sql.join(tuples)})`;
    const found = await sql<Row>`select * from ${sql.id(table)} where ${matches}`.execute(db);
    rows.fill(table, wanted, found.rows);
  }
}

/**
 * Runs pure work against the cache. Whenever it asks for rows that are not there, its changes are
 * undone, the rows are fetched, and it runs again. So no rule has to declare what it reads.
 */
export async function withRows<Result>(db: Sql, rows: RowCache, work: () => Result): Promise<Result> {
  for (;;) {
    try {
      return rows.atomically(work);
    } catch (error) {
      if (!(error instanceof RowsNeeded)) throw error;
      await fetchRows(db, rows, error.queries);
    }
  }
}

/** Fetches together the rows that these pure works would ask for one after another. */
export async function fetchAhead(db: Sql, rows: RowCache, works: (() => void)[]): Promise<void> {
  for (let pending = works; pending.length > 0;) {
    const missed = pending.map((work) => rows.missedBy(work));
    await fetchRows(db, rows, missed.flat());
    pending = pending.filter((_, index) => missed[index]?.length);
  }
}
