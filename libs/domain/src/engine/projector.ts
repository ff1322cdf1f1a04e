import type { Outcome, OutcomeType, StoredEnvelope } from '#events';
import type { RowChange } from './row-cache.js';
import type { State } from './state.js';
import type { Rows, Table } from './tables.js';

export type Recorded<Type extends OutcomeType = OutcomeType> = StoredEnvelope & Outcome<Type>;

/** Functions of an outcome, by its type. */
export type Handlers<Result, Extra extends unknown[] = []> = {
  [Type in OutcomeType]?: (event: Recorded<Type>, state: State, ...extra: Extra) => Result[];
};

export function handle<Result, Extra extends unknown[]>(
  handlers: Handlers<Result, Extra>,
  event: Recorded,
  state: State,
  ...extra: Extra
): Result[] {
  // TypeScript cannot see that the handler was picked by this event's own type.
  const handler = handlers[event.type] as
    ((event: Recorded, state: State, ...extra: Extra) => Result[]) | undefined;
  return handler?.(event, state, ...extra) ?? [];
}

export type Projector = Handlers<RowChange>;

export const put = <T extends Table>(table: T, row: Rows[T]): RowChange[] => [{ table, id: row.id, row }];

export const remove = (table: Table, id: string): RowChange[] => [{ table, id, row: null }];

export type Patch<Row> = Partial<Row> | ((row: Row) => Partial<Row>);

export const patched = <Row>(row: Row, patch: Patch<Row>): Row => ({
  ...row,
  ...(typeof patch === 'function' ? patch(row) : patch),
});

export const update = <T extends Table>(
  state: State,
  table: T,
  id: string,
  patch: Patch<Rows[T]>,
): RowChange[] => put(table, patched(state.must(table, id), patch));
