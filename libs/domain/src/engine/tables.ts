/**
 * Every projection, by its table's name. Each feature adds its own, beside its projector.
 * The state that rules read is these rows, just as Postgres holds them.
 */
export interface Rows {}

export type Table = keyof Rows;
