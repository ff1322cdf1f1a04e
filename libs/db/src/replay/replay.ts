import { evolve, RowCache } from '#domain';
import { isOutcome } from '#events';
import { pagesOfEvents } from '../log/read.js';
import { BulkWrite } from '../projections/bulk-write.js';
import { withRows } from '../projections/fetch-rows.js';
import { deletedAmong, dropProjectionsOf } from '../removal/erase.js';
import type { Sql } from '../schema.js';

const STEP = 1000;

/** Told how far a long job has come. It may throw to call the job off. */
export type Progress = (done: number, total: number) => void;

/**
 * Folds the log after a position into whichever tables the projections' names lead to on this
 * connection. Answers with the position that it reached.
 */
export async function replayLog(
  db: Sql,
  after: number,
  onStep?: (position: number) => void,
): Promise<number> {
  let reached = after;
  for await (const { events, position } of pagesOfEvents(db, { after }, STEP)) {
    const rows = new RowCache();
    await withRows(db, rows, () => rows.each(events.filter(isOutcome), (event) => evolve(rows, event)));
    await new BulkWrite().changeRows(rows.takeChanges()).execute(db);
    // A rebuild may have read the workspace's events before they were erased.
    for (const workspaceId of deletedAmong(events)) await dropProjectionsOf(db, workspaceId);
    reached = position;
    onStep?.(position);
  }
  return reached;
}
