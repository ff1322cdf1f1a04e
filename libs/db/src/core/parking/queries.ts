import { parkedViewOf } from '#domain';
import type { Page, PageQuery, ParkedView } from '#events';
import type { Sql } from '../../engine/postgres/schema.js';
import type { Snapshot } from '../../engine/projections/snapshot.js';

export async function listParked(snapshot: Snapshot, query: PageQuery): Promise<Page<ParkedView>> {
  const rows = await snapshot.db
    .selectFrom('parkedRequests')
    .selectAll()
    .where('position', '>', query.after)
    .orderBy('position')
    .limit(query.limit + 1)
    .execute();
  return snapshot.page(rows, query, (_, parked) => parkedViewOf(parked));
}

export async function countParked(db: Sql): Promise<number> {
  const counted = db.selectFrom('parkedRequests').select(db.fn.countAll<number>().as('count'));
  return (await counted.executeTakeFirstOrThrow()).count;
}
