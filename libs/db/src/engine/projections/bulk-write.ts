import { sql, type RawBuilder } from 'kysely';
import type { RowChange } from '#domain';
import type { Schema, Sql } from '../postgres/schema.js';

const GUARD_HOLDS = sql`exists (select from guard)`;

/** As one raw string, since Kysely would spend more on a node for each column than Postgres on the row. */
const overwriting = (columns: string[]) =>
  sql.raw(`on conflict (id) do update set ${columns.map((name) => `"${name}" = excluded."${name}"`).join()}`);

/** Gathers writes to any number of tables, and sends them as one statement. */
export class BulkWrite {
  bytes = 0;
  private readonly statements: RawBuilder<unknown>[] = [];

  /** With a `guard`, rows are inserted and changed only if that statement returns a row. */
  constructor(private readonly guard: RawBuilder<unknown> = sql`select`) {}

  add(statement: RawBuilder<unknown>): this {
    this.statements.push(statement);
    return this;
  }

  insert(table: keyof Schema, rows: object[], onConflict: RawBuilder<unknown> = sql``): this {
    if (rows.length === 0) return this;
    const json = JSON.stringify(rows);
    this.bytes += json.length;
    const name = sql.id(table);
    return this.add(
      sql`insert into ${name} select * from json_populate_recordset(null::${name}, ${json}) where ${GUARD_HOLDS} ${onConflict}`,
    );
  }

  changeRows(changes: RowChange[]): this {
    for (const table of new Set(changes.map((change) => change.table))) {
      const ofTable = changes.filter((change) => change.table === table);
      const kept = ofTable.flatMap(({ row }) => row ?? []);
      const deleted = ofTable.flatMap(({ id, row }) => (row ? [] : id));
      if (kept[0]) this.insert(table, kept, overwriting(Object.keys(kept[0])));
      if (deleted.length > 0)
        this.add(sql`delete from ${sql.id(table)} where id = any(${deleted}) and ${GUARD_HOLDS}`);
    }
    return this;
  }

  /** Answers whether the guard held. */
  async execute(db: Sql): Promise<boolean> {
    const steps = this.statements.map((statement, index) => sql`${sql.id(`step${index}`)} as (${statement})`);
    const { rows } =
      await sql`with ${sql.join([sql`guard as (${this.guard})`, ...steps])} select from guard`.execute(db);
    return rows.length > 0;
  }
}
