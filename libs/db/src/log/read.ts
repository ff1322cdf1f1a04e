import { readStoredEvent, type EventsQuery, type StoredEvent } from '#events';
import type { Sql } from '../schema.js';

export async function logPosition(db: Sql): Promise<number> {
  return (await db.selectFrom('logHead').select('position').executeTakeFirstOrThrow()).position;
}

export async function readEvents(
  db: Sql,
  { after, limit, workspaceId, type }: EventsQuery,
): Promise<StoredEvent[]> {
  let query = db
    .selectFrom('events')
    .selectAll()
    .where('position', '>', after)
    .orderBy('position')
    .limit(limit);
  if (workspaceId !== undefined) query = query.where('subject', '=', workspaceId);
  if (type !== undefined) query = query.where('type', '=', type);
  return (await query.execute()).map((row) => readStoredEvent({ specversion: '1.0', ...row }));
}
