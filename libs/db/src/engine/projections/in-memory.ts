import { RowsNeeded, type RowCache } from '#domain';

/** Pure work on a replay in memory, where a row that is not there does not exist. */
export function inMemory<Result>(rows: RowCache, work: () => Result): Result {
  for (;;) {
    try {
      return rows.atomically(work);
    } catch (error) {
      if (!(error instanceof RowsNeeded)) throw error;
      for (const { table, filter } of error.queries) rows.fill(table, [filter], []);
    }
  }
}
