import {
  FLEET,
  readStoredEvent,
  TRANSCRIPT_TYPES,
  type EventsQuery,
  type Grant,
  type StoredEvent,
} from '#events';
import type { Schema, Sql } from '../postgres/schema.js';

export async function logPosition(db: Sql): Promise<number> {
  return (await db.selectFrom('logHead').select('position').executeTakeFirstOrThrow()).position;
}

export const eventOf = (row: Schema['events']): StoredEvent =>
  readStoredEvent({ specversion: '1.0', ...row });

/** Oldest first, or with `before`, newest first. */
export async function readEvents(
  db: Sql,
  { after, before, limit, workspaceId, type, transcript }: EventsQuery,
  grant?: Grant,
): Promise<StoredEvent[]> {
  let query = db.selectFrom('events').selectAll().where('position', '>', after).limit(limit);
  query =
    before === undefined
      ? query.orderBy('position')
      : query.where('position', '<', before).orderBy('position', 'desc');
  if (workspaceId !== undefined) query = query.where('subject', '=', workspaceId);
  if (type !== undefined) query = query.where('type', '=', type);
  if (transcript === false) query = query.where('type', 'not in', TRANSCRIPT_TYPES);
  if (grant && grant.role !== 'owner') query = query.where('subject', '<>', FLEET);
  if (grant?.workspaceIds) query = query.where('subject', 'in', grant.workspaceIds);
  return (await query.execute()).map(eventOf);
}

/** Every event that matches, up to the log's end, in pages. */
export async function* pagesOfEvents(db: Sql, filter: Omit<EventsQuery, 'limit' | 'before'>, limit = 500) {
  for (let { after } = filter; ;) {
    const events = await readEvents(db, { ...filter, after, limit });
    const last = events.at(-1);
    if (!last) return;
    after = last.position;
    yield { events, position: after };
    if (events.length < limit) return;
  }
}
