import { sql } from 'kysely';
import type { Sql } from '../postgres/schema.js';

export async function liveSchema(db: Sql): Promise<string> {
  return (await db.selectNoFrom(sql<string>`current_schema()`.as('schema')).executeTakeFirstOrThrow()).schema;
}

/** Where a rebuild fills its tables. One that is killed leaves this behind. */
export const schemaBeside = (live: string): string => `${live}_rebuild`;
