import { evolve, RowCache } from '#domain';
import { isOutcome } from '#events';
import { readEvents } from '../log/read.js';
import { BulkWrite } from '../projections/bulk-write.js';
import { withRows } from '../projections/fetch-rows.js';
import type { Sql } from '../schema.js';

const STEP = 1000;

/** Folds the whole log into whichever tables the projections' names lead to on this connection. */
export async function replayLog(db: Sql): Promise<void> {
  for (let after = 0; ;) {
    const events = await readEvents(db, { after, limit: STEP });
    const last = events.at(-1);
    if (!last) return;
    const rows = new RowCache();
    await withRows(db, rows, () => rows.each(events.filter(isOutcome), (event) => evolve(rows, event)));
    await new BulkWrite().changeRows(rows.takeChanges()).execute(db);
    after = last.position;
  }
}
