import { sql } from 'kysely';
import type { Moment } from '#domain';
import type { HostView } from '#events';
import type { Sql } from '../../engine/postgres/schema.js';

export const HEARTBEAT_MS = 3000;

export async function beat(db: Sql, host: string): Promise<void> {
  await db
    .insertInto('heartbeats')
    .values({ host })
    .onConflict((conflict) => conflict.column('host').doUpdateSet({ seenAt: sql`now()` }))
    .execute();
}

export async function lastBeat(db: Sql, host: string): Promise<string | undefined> {
  return (await db.selectFrom('heartbeats').select('seenAt').where('host', '=', host).executeTakeFirst())
    ?.seenAt;
}

export async function stopBeating(db: Sql, host: string): Promise<void> {
  await db.deleteFrom('heartbeats').where('host', '=', host).execute();
}

/** Judged by the database's clock, since hosts' clocks differ. */
export function listHosts(db: Sql): Promise<HostView[]> {
  const isRecent = sql<boolean>`coalesce("seenAt" > now() - make_interval(secs => ${(3 * HEARTBEAT_MS) / 1000}), false)`;
  return db
    .selectFrom('hosts')
    .leftJoin('heartbeats', 'heartbeats.host', 'hosts.id')
    .select(['hosts.id', isRecent.as('online')])
    .orderBy('hosts.position')
    .execute();
}

export const offlineAmong = (hosts: HostView[]): string[] =>
  hosts.filter(({ online }) => !online).map(({ id }) => id);

export const momentOf = (hosts: HostView[]): Moment => ({
  now: new Date().toISOString(),
  offlineHosts: offlineAmong(hosts),
});
