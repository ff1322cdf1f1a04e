import type { Schema, Sql } from '../../engine/postgres/schema.js';

export type ProcessMarker = Schema['processMarkers'];

export async function storeMarker(db: Sql, marker: ProcessMarker): Promise<void> {
  await db
    .insertInto('processMarkers')
    .values(marker)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function forgetMarker(db: Sql, marker: string): Promise<void> {
  await db.deleteFrom('processMarkers').where('marker', '=', marker).execute();
}

export const markersOf = (db: Sql, host: string): Promise<ProcessMarker[]> =>
  db.selectFrom('processMarkers').selectAll().where('host', '=', host).execute();

export const agentWithToken = (db: Sql, tokenHash: string) =>
  db
    .selectFrom('processMarkers')
    .innerJoin('sessions', 'sessions.id', 'processMarkers.sessionId')
    .select(['sessions.id as sessionId', 'sessions.workspaceId', 'sessions.kind', 'sessions.host'])
    .where('tokenHash', '=', tokenHash)
    .executeTakeFirst();
