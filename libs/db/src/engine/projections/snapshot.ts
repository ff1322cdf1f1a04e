import { RowCache, type State } from '#domain';
import type { Page, PageQuery } from '#events';
import { logPosition } from '../log/read.js';
import type { Sql } from '../postgres/schema.js';
import { withRows } from './fetch-rows.js';

/** The projections at one position of the log. */
export class Snapshot {
  private readonly rows = new RowCache();

  private constructor(
    readonly db: Sql,
    readonly position: number,
  ) {}

  static take<Result>(db: Sql, read: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    return db
      .transaction()
      .setIsolationLevel('repeatable read')
      .execute(async (transaction) => read(new Snapshot(transaction, await logPosition(transaction))));
  }

  /** For a read that needs no query of its own. */
  static view<Result>(db: Sql, read: (state: State) => Result): Promise<Result> {
    return Snapshot.take(db, (snapshot) => snapshot.view(read));
  }

  view<Result>(read: (state: State) => Result): Promise<Result> {
    return withRows(this.db, this.rows, () => read(this.rows));
  }

  /** Takes one row more than the limit, which shows whether there is a next page. */
  async page<Row extends { position: number }, Item>(
    rows: Row[],
    { limit }: Pick<PageQuery, 'limit'>,
    viewOf: (state: State, row: Row) => Item,
  ): Promise<Page<Item>> {
    const shown = rows.slice(0, limit);
    const items = await this.view((state) => state.each(shown, (row) => viewOf(state, row)));
    return { items, position: this.position, ...(rows.length > limit && { next: shown.at(-1)?.position }) };
  }
}
