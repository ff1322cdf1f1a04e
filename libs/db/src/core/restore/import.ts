import { sql } from 'kysely';
import { evolve, TABLES } from '#domain';
import { ExplainedError, hasCode, messageOf } from '#platform';
import { linesAfter } from '../../engine/backup/lines.js';
import { readExport, type ExportLine } from '../../engine/backup/read-export.js';
import { isOutage } from '../../engine/postgres/outage.js';
import type { Sql } from '../../engine/postgres/schema.js';
import { BulkWrite } from '../../engine/projections/bulk-write.js';
import { replayLog, type Progress } from '../../engine/replay/replay.js';
import { listHosts } from '../hosts/heartbeats.js';
import { hasHadWorkspace } from '../workspaces/queries.js';

const STEP = 500;
const UNIQUE_VIOLATION = '23505';

/** A Reprise that was only started has logged its host, and nothing worth keeping. */
async function clearUnusedLog(db: Sql): Promise<void> {
  if (await hasHadWorkspace(db))
    throw new ExplainedError('This Reprise already has workspaces. Import into an empty home or database.');
  if ((await listHosts(db)).some(({ online }) => online))
    throw new ExplainedError('Reprise is running. Stop it with `reprise down`, or stop its services.');
  for (const table of ['events', 'receipts', 'uploads', ...TABLES] as const)
    await db.deleteFrom(table).execute();
}

/** If Postgres refuses some row, each is tried alone, to name its line. */
async function insert(db: Sql, lines: ExportLine[]): Promise<void> {
  const write = new BulkWrite();
  for (const table of new Set(lines.map((line) => line.table)))
    write.insert(
      table,
      lines.flatMap((line) => (line.table === table ? line.row : [])),
    );
  await sql`savepoint lines`.execute(db);
  try {
    await write.execute(db);
  } catch (error) {
    if (isOutage(error)) throw error;
    if (lines.length === 1) {
      const cause = hasCode(error, UNIQUE_VIOLATION) ? 'It repeats an earlier line’s id.' : messageOf(error);
      throw new ExplainedError(`Line ${lines[0]?.number}: ${cause}`);
    }
    await sql`rollback to lines`.execute(db);
    for (const line of lines) await insert(db, [line]);
  }
  await sql`release lines`.execute(db);
}

async function store(db: Sql, lines: AsyncIterable<string>, progress: Progress): Promise<number> {
  const held: ExportLine[] = [];
  let [done, position] = [0, 0];
  try {
    for await (const line of readExport(lines)) {
      held.push(line);
      position = line.counts.events;
      // An image may be megabytes.
      if (++done % STEP !== 0 && line.table !== 'uploads') continue;
      await insert(db, held.splice(0));
      progress(done, linesAfter(line.counts));
    }
  } finally {
    // Also before a later line's fault is told, since a repeated line makes the export too long as well.
    if (held.length > 0) await insert(db, held);
  }
  return position;
}

/** Stores an export and builds its projections, in one transaction: all of it, or nothing. */
export const importLog = (
  database: Sql,
  lines: AsyncIterable<string>,
  progress: { reading: Progress; replaying: Progress },
) =>
  database.transaction().execute(async (db) => {
    await sql`set local idle_in_transaction_session_timeout = 0`.execute(db);
    await sql`update "logHead" set generation = generation + 1`.execute(db);
    await clearUnusedLog(db);
    const position = await store(db, lines, progress.reading);
    const onStep = (done: number) => progress.replaying(done, position);
    await replayLog(db, { evolve }, { onStep }).catch((error: unknown) => {
      throw isOutage(error) || error instanceof ExplainedError
        ? error
        : new ExplainedError(`The export does not replay. ${messageOf(error)}`);
    });
    await db.updateTable('logHead').set({ position }).execute();
    // History is not news: nothing is published or called for it.
    await db.updateTable('cursors').set({ position }).execute();
    return {
      position,
      hosts: await db.selectFrom('hosts').select(['id', 'homeId']).orderBy('position').execute(),
    };
  });
