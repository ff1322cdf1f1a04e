import { sql, type RawBuilder } from 'kysely';
import { TABLES, type RowChange } from '#domain';
import type { Schema, Sql } from '../schema.js';

const GUARD_HOLDS = sql`exists (select from guard)`;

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

  insert(table: keyof Schema, rows: object[], onConflict = sql``): this {
    if (rows.length === 0) return this;
    const json = JSON.stringify(rows);
    this.bytes += json.length;
    const name = sql.id(table);
    return this.add(
      sql`insert into ${name} select * from json_populate_recordset(null::${name}, ${json}) where ${GUARD_HOLDS} ${onConflict}`,
    );
  }

  changeRows(changes: RowChange[]): this {
    for (const table of TABLES) {
      const ofTable = changes.filter((change) => change.table === table);
      const kept = ofTable.flatMap(({ row }) => row ?? []);
      const deleted = ofTable.flatMap(({ id, row }) => (row ? [] : id));
      const updates = Object.keys(kept[0] ?? {}).map(
        (column) => sql`${sql.id(column)} = excluded.${sql.id(column)}`,
      );
      if (kept.length > 0) this.insert(table, kept, sql`on conflict (id) do update set ${sql.join(updates)}`);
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
