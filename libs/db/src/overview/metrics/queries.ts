import { sql } from 'kysely';
import type { SessionStatus } from '#events';
import { listHosts } from '../../core/hosts/heartbeats.js';
import { countParked } from '../../core/parking/queries.js';
import type { Snapshot } from '../../engine/projections/snapshot.js';

/** Only live work is counted, so a scrape costs the same however long the history. */
export async function readGauges({ db, position }: Snapshot) {
  const relay = await db
    .selectFrom('cursors')
    .select('position')
    .where('name', '=', 'relay')
    .executeTakeFirstOrThrow();
  const turns = await sql<{ status: SessionStatus; count: number }>`
    select status, count(*) from sessions where status <> 'idle' group by status`.execute(db);
  const blockedLoops = await db
    .selectFrom('loops')
    .select('id')
    .where('enabled', '=', true)
    .where('block', 'is not', null)
    .execute();
  return {
    position,
    relayLag: position - relay.position,
    turns: turns.rows,
    blockedLoops: blockedLoops.length,
    parkedRequests: await countParked(db),
    hosts: await listHosts(db),
  };
}
