import type { Rows, Table } from './tables.js';

export type Scalar = string | number | boolean;

/** Columns that must equal these values. Each filter in use has an index behind it. */
export type Filter<Row> = { [Column in keyof Row]?: Extract<Row[Column], Scalar> };

/** The projections, as pure code reads them. */
export interface State {
  get<T extends Table>(table: T, id: string): Rows[T] | undefined;
  /** For a row that another row, or an earlier check, vouches for. */
  must<T extends Table>(table: T, id: string): Rows[T];
  /** Matching rows, oldest first. */
  find<T extends Table>(table: T, filter: Filter<Rows[T]>): Rows[T][];
  /** `items.map(read)`, but the rows that the reads need are fetched together. */
  each<Item, Result>(items: readonly Item[], read: (item: Item) => Result): Result[];
}
