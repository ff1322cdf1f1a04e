import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { sql } from 'kysely';
import type { ReceiptRow, Schema, Sql } from '../postgres/schema.js';
import { Snapshot } from '../projections/snapshot.js';
import { lineOf, linesAfter, type Header } from './lines.js';

/** Small, since whatever shares the process waits while a step is turned into text. */
const STEP = 100;

/** The next step waits for it. */
export type ExportProgress = (done: number, total: number) => void | Promise<void>;

/** Events are written as they are stored, so even one that this release cannot read is saved. */
async function* textOf(db: Sql, counts: Header, progress: ExportProgress) {
  const total = linesAfter(counts);
  yield lineOf(counts);
  for (let after = 0; after < counts.events; after += STEP) {
    const events = await db
      .selectFrom('events')
      .selectAll()
      .where('position', '>', after)
      .orderBy('position')
      .limit(STEP)
      .execute();
    yield events.map((event) => lineOf({ specversion: '1.0', ...event })).join('');
    await progress(after + events.length, total);
  }
  await sql`declare exported cursor for select * from receipts`.execute(db);
  for (let done = 0; done < counts.receipts; done += STEP) {
    const { rows } = await sql<ReceiptRow>`fetch ${sql.lit(STEP)} from exported`.execute(db);
    yield rows.map(lineOf).join('');
    await progress(counts.events + done + rows.length, total);
  }
  await sql`declare images cursor for select * from uploads`.execute(db);
  for (let done = counts.events + counts.receipts; done < total; done++) {
    const { rows } = await sql<Schema['uploads']>`fetch 1 from images`.execute(db);
    for (const { bytes, ...upload } of rows) yield lineOf({ ...upload, base64: bytes.toString('base64') });
    await progress(done + 1, total);
  }
}

async function countOf(db: Sql, table: 'receipts' | 'uploads'): Promise<number> {
  const query = db.selectFrom(table).select(db.fn.countAll<number>().as('count'));
  return (await query.executeTakeFirstOrThrow()).count;
}

/** Writes the log at one position as JSON Lines. No key or token is in it. */
export const exportLog = (
  database: Sql,
  output: Writable,
  progress: ExportProgress,
  { withUploads = true } = {},
): Promise<Header> =>
  Snapshot.take(database, async ({ db, position }) => {
    // The output may be a slow pipe, and this transaction keeps no writer waiting.
    await sql`set local idle_in_transaction_session_timeout = 0`.execute(db);
    const receipts = await countOf(db, 'receipts');
    const uploads = withUploads ? await countOf(db, 'uploads') : 0;
    const counts: Header = {
      format: 'reprise-export',
      version: 1,
      events: position,
      receipts,
      ...(uploads > 0 && { version: 2, uploads }),
    };
    await pipeline(textOf(db, counts, progress), output);
    return counts;
  });
