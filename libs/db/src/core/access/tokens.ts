import type { NewToken, TokenView } from '#events';
import type { Sql } from '../../engine/postgres/schema.js';

const SHOWN = ['name', 'role', 'workspaceIds', 'createdAt'] as const;

/** Undefined if the name is taken. */
export const storeToken = (db: Sql, hash: string, token: NewToken): Promise<TokenView | undefined> =>
  db
    .insertInto('keys')
    .values({ hash, kind: 'token', ...token })
    .onConflict((conflict) => conflict.doNothing())
    .returning(SHOWN)
    .$narrowType<{ name: string }>()
    .executeTakeFirst();

export const listTokens = (db: Sql): Promise<TokenView[]> =>
  db
    .selectFrom('keys')
    .select(SHOWN)
    .where('kind', '=', 'token')
    .orderBy('createdAt')
    .$narrowType<{ name: string }>()
    .execute();

export async function revokeToken(db: Sql, name: string): Promise<boolean> {
  const { numDeletedRows } = await db.deleteFrom('keys').where('name', '=', name).executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}
