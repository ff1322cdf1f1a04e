import { sql } from 'kysely';
import { evolve, TABLES } from '#domain';
import { ExplainedError, messageOf } from '#platform';
import { readExport } from '../../engine/backup/read-export.js';
import { isOutage } from '../../engine/postgres/outage.js';
import type { Sql } from '../../engine/postgres/schema.js';
import { BulkWrite } from '../../engine/projections/bulk-write.js';
import { replayLog, type Progress } from '../../engine/replay/replay.js';
import { listHosts } from '../hosts/heartbeats.js';
import { hasHadWorkspace } from '../workspaces/queries.js';

const STEP = 500;

/** A Reprise that was only started has logged its host, and nothing worth keeping. */
async function clearUnusedLog(db: Sql): Promise<void> {
  if (await hasHadWorkspace(db))
    throw new ExplainedError('This Reprise already has workspaces. Import into an empty home or database.');
  if ((await listHosts(db)).some(({ online }) => online))
    throw new ExplainedError('Reprise is running. Stop it with `reprise down`, or stop its services.');
  for (const table of ['events', 'receipts', ...TABLES] as const) await db.deleteFrom(table).execute();
}

async function store(db: Sql, lines: AsyncIterable<string>, progress: Progress): Promise<number> {
  const held = { events: [] as object[], receipts: [] as object[] };
  const flush = () =>
    new BulkWrite()
      .insert('events', held.events.splice(0))
      .insert('receipts', held.receipts.splice(0))
      .execute(db);
  let [done, position] = [0, 0];
  for await (const { table, row, counts } of readExport(lines)) {
    held[table].push(row);
    position = counts.events;
    if (++done % STEP !== 0) continue;
    await flush();
    progress(done, counts.events + counts.receipts);
  }
  await flush();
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
