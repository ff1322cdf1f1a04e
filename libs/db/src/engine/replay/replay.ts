import { RowCache } from '#domain';
import { isOutcome } from '#events';
import { pagesOfEvents } from '../log/read.js';
import type { Sql } from '../postgres/schema.js';
import { BulkWrite } from '../projections/bulk-write.js';
import type { Projections } from '../projections/definitions.js';
import { deletedAmong, dropProjectionsOf } from '../projections/erase.js';
import { withRows } from '../projections/fetch-rows.js';

const STEP = 1000;
/** The cache then starts afresh, which keeps memory flat. */
const STEPS_CACHED = 10;

/** Told how far a long job has come. It may throw to call the job off. */
export type Progress = (done: number, total: number) => void;

/**
 * Folds the log after a position into whichever tables the projections' names lead to on `db`, which is
 * one connection. Answers with the position that it reached. If `log` is another connection, the next
 * events are read while Postgres writes the last ones' rows.
 */
export async function replayLog(
  db: Sql,
  { evolve }: Pick<Projections, 'evolve'>,
  { after = 0, onStep, log = db }: { after?: number; onStep?: (position: number) => void; log?: Sql },
): Promise<number> {
  let [reached, steps] = [after, 0];
  let rows = new RowCache();
  let written: Promise<unknown> = Promise.resolve();
  try {
    for await (const { events, position } of pagesOfEvents(log, { after }, STEP)) {
      const outcomes = events.filter(isOutcome);
      // A connection keeps order, so a row that is fetched here comes after the last write.
      await withRows(db, rows, () => rows.each(outcomes, (event) => evolve(rows, event)));
      const write = new BulkWrite().changeRows(rows.takeChanges());
      await written;
      written = write.execute(db);
      // A failure is thrown where the write is next awaited.
      written.catch(() => undefined);

      // A rebuild may have read the workspace's events before they were erased.
      const deleted = deletedAmong(events);
      if (deleted.length > 0) await written;
      for (const workspaceId of deleted) await dropProjectionsOf(db, workspaceId);
      if (deleted.length > 0 || ++steps % STEPS_CACHED === 0) rows = new RowCache();
      reached = position;
      onStep?.(position);
    }
  } finally {
    await written;
  }
  return reached;
}
