import type { Filter, Scalar, State } from './state.js';
import type { Rows, Table } from './tables.js';

export type Row = Rows[Table];

export interface RowChange {
  table: Table;
  id: string;
  /** Null deletes it. */
  row: Row | null;
}

export interface RowQuery {
  table: Table;
  filter: Record<string, Scalar | undefined>;
}

/** Pure code asked for rows that are not in memory. Its caller fetches them and runs it again. */
export class RowsNeeded extends Error {
  constructor(readonly queries: RowQuery[]) {
    // Nobody sees its stack, and taking one costs more than the rule that missed.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super('Rows are needed.');
    Error.stackTraceLimit = stackTraceLimit;
  }
}

const valuesAt = (columns: string[], record: object): string =>
  JSON.stringify(columns.map((column): unknown => Reflect.get(record, column)));

class CachedTable {
  /** Null records that a row is known not to exist. */
  readonly rows = new Map<string, Row | null>();
  /** For each set of columns that was filtered on, the ids under each value that was fetched. */
  private readonly indexes = new Map<string, { columns: string[]; ids: Map<string, Set<string>> }>();

  matches(filter: object): Set<string> | undefined {
    const index = this.indexes.get(Object.keys(filter).join());
    return index?.ids.get(valuesAt(index.columns, filter));
  }

  watch(filter: object, candidateIds: Iterable<string>): void {
    const columns = Object.keys(filter);
    const index = this.indexes.get(columns.join()) ?? { columns, ids: new Map<string, Set<string>>() };
    const wanted = valuesAt(columns, filter);
    const ids = [...candidateIds].filter((id) => valuesAt(columns, this.rows.get(id) ?? {}) === wanted);
    index.ids.set(wanted, new Set(ids));
    this.indexes.set(columns.join(), index);
  }

  /** Undefined forgets the row. */
  set(id: string, row: Row | null | undefined): void {
    const before = this.rows.get(id);
    for (const { columns, ids } of this.indexes.values()) {
      if (before) ids.get(valuesAt(columns, before))?.delete(id);
      if (row) ids.get(valuesAt(columns, row))?.add(id);
    }
    if (row === undefined) this.rows.delete(id);
    else this.rows.set(id, row);
  }
}

/** The part of the projections that is in memory, with changes that are not yet stored. */
export class RowCache implements State {
  private readonly tables = new Map<Table, CachedTable>();
  private journal: { table: Table; id: string; before: Row | null | undefined }[] = [];

  get size(): number {
    return [...this.tables.values()].reduce((sum, { rows }) => sum + rows.size, 0);
  }

  get<T extends Table>(table: T, id: string): Rows[T] | undefined {
    const row = this.table(table).rows.get(id);
    if (row === undefined) throw new RowsNeeded([{ table, filter: { id } }]);
    return (row ?? undefined) as Rows[T] | undefined;
  }

  must<T extends Table>(table: T, id: string): Rows[T] {
    const row = this.get(table, id);
    if (!row) throw new Error(`The ${table} projection has no row ${id}. Run \`reprise replay --verify\`.`);
    return row;
  }

  find<T extends Table>(table: T, filter: Filter<Rows[T]>): Rows[T][] {
    const ids = this.table(table).matches(filter);
    if (!ids) throw new RowsNeeded([{ table, filter }]);
    return [...ids].map((id) => this.must(table, id)).sort((a, b) => a.position - b.position);
  }

  each<Item, Result>(items: readonly Item[], read: (item: Item) => Result): Result[] {
    const results: Result[] = [];
    const needed: RowQuery[] = [];
    for (const item of items) {
      try {
        results.push(read(item));
      } catch (error) {
        if (error instanceof RowsNeeded) needed.push(...error.queries);
        // After a miss, an error may only be its echo. A real one comes again on the next run.
        else if (needed.length === 0) throw error;
      }
    }
    if (needed.length > 0) throw new RowsNeeded(needed);
    return results;
  }

  /** Takes in what the store answered to these queries. A row already here is newer, and stays. */
  fill(table: Table, filters: RowQuery['filter'][], stored: Row[]): void {
    const cached = this.table(table);
    for (const row of stored) if (!cached.rows.has(row.id)) cached.set(row.id, row);
    const changedIds = this.journal.filter((change) => change.table === table).map(({ id }) => id);
    const candidateIds = new Set([...stored.map(({ id }) => id), ...changedIds]);
    for (const filter of filters) {
      if (typeof filter.id !== 'string') cached.watch(filter, candidateIds);
      else if (!cached.rows.has(filter.id)) cached.set(filter.id, null);
    }
  }

  change({ table, id, row }: RowChange): void {
    this.journal.push({ table, id, before: this.table(table).rows.get(id) });
    this.table(table).set(id, row);
  }

  /** If the work throws, its changes are undone. */
  atomically<Result>(work: () => Result): Result {
    const mark = this.journal.length;
    try {
      return work();
    } catch (error) {
      this.undoSince(mark);
      throw error;
    }
  }

  /** What the work asks for that is not here. Its changes are undone, and its errors left for its real run. */
  missedBy(work: () => void): RowQuery[] {
    const mark = this.journal.length;
    try {
      work();
      return [];
    } catch (error) {
      return error instanceof RowsNeeded ? error.queries : [];
    } finally {
      this.undoSince(mark);
    }
  }

  /** The last version of each row changed since the previous call. */
  takeChanges(): RowChange[] {
    const touched = new Map(this.journal.map((change) => [`${change.table}/${change.id}`, change]));
    this.journal = [];
    return [...touched.values()].map(({ table, id }) => ({
      table,
      id,
      row: this.table(table).rows.get(id) ?? null,
    }));
  }

  private undoSince(mark: number): void {
    for (const { table, id, before } of this.journal.splice(mark).reverse())
      this.table(table).set(id, before);
  }

  private table(name: Table): CachedTable {
    const table = this.tables.get(name) ?? new CachedTable();
    this.tables.set(name, table);
    return table;
  }
}
