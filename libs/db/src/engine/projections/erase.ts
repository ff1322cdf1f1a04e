import { sql } from 'kysely';
import { OWNERSHIP, TABLES } from '#domain';
import type { StoredEvent } from '#events';
import type { Sql } from '../postgres/schema.js';
import { BulkWrite } from './bulk-write.js';

export const deletedAmong = (events: StoredEvent[]): string[] =>
  events.flatMap(({ type, subject }) => (type === 'WorkspaceDeleted' ? subject : []));

/** Live code and replay both do this after a deletion. */
export async function dropProjectionsOf(db: Sql, workspaceId: string): Promise<void> {
  const write = new BulkWrite();
  for (const table of TABLES) {
    const column = OWNERSHIP[table];
    if (column) write.add(sql`delete from ${sql.id(table)} where ${sql.id(column)} = ${workspaceId}`);
  }
  await write.execute(db);
}

/** The one exception to append-only. Envelopes, hashes and receipts' codes stay, so a repeat still takes no effect. */
export async function eraseWorkspace(db: Sql, workspaceId: string): Promise<void> {
  await dropProjectionsOf(db, workspaceId);
  await new BulkWrite()
    .add(sql`update events set data = null where subject = ${workspaceId} and type <> 'WorkspaceDeleted'`)
    .add(
      sql`update receipts set receipt = receipt - 'result' - 'detail' where (id, source, actor) in (select id, source, actor from events where subject = ${workspaceId})`,
    )
    .add(sql`delete from uploads where "workspaceId" = ${workspaceId}`)
    // Every service's cache may hold the rows that went.
    .add(sql`update "logHead" set generation = generation + 1`)
    .execute(db);
}
