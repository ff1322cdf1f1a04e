import { sql } from 'kysely';
import type { Schema, Sql } from '../../engine/postgres/schema.js';

const LINK_IS_FRESH = sql<boolean>`"createdAt" > now() - interval '1 day'`;

export async function storeKey(db: Sql, hash: string, kind: Schema['keys']['kind']): Promise<void> {
  await db.insertInto('keys').values({ hash, kind }).execute();
}

/** Turns a sign-in link into a browser's key. Of two rivals, only one finds the link. */
export async function exchangeLink(db: Sql, linkHash: string, hash: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('keys')
    .set({ hash, kind: 'browser' })
    .where('hash', '=', linkHash)
    .where('kind', '=', 'link')
    .where(LINK_IS_FRESH)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

/** Those of these keys that open anything now. */
export const liveKeys = (db: Sql, hashes: string[]) =>
  db
    .selectFrom('keys')
    .select(['hash', 'name', 'role', 'workspaceIds'])
    .where('hash', 'in', hashes)
    .where('kind', '<>', 'link')
    .execute();

export async function revokeKey(db: Sql, hash: string): Promise<void> {
  await db.deleteFrom('keys').where('hash', '=', hash).execute();
}
