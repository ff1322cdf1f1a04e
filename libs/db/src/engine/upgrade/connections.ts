import { hash } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql, type RawBuilder } from 'kysely';
import { ExplainedError, VERSION } from '#platform';
import { MIGRATIONS } from '../migrations/migrate.js';
import type { Sql } from '../postgres/schema.js';
import { fingerprintOf, type Projections } from '../projections/definitions.js';

/** Postgres keeps no more of a name. */
const MAX_NAME_LENGTH = 63;
/** Postgres takes a moment to notice that a process was killed. */
const GONE_WITHIN_MS = 3000;
const LOOK_EVERY_MS = 100;
/** Each service of release 1 asks this every 2 s, which also keeps one of its connections open. */
const RELEASE_1_POLL = 'select * from "events" where "position" > $1%';

/** Two builds with one version number may still store different things. */
function releaseOf(projections: Projections): string {
  const stored = [...Object.keys(MIGRATIONS), projections.version, fingerprintOf(projections)];
  return `${VERSION}+${hash('sha256', stored.join()).slice(0, 6)}`;
}

/** Other releases read this, so its first three words keep their places. */
export const connectionName = (service: string, projections: Projections): string =>
  `reprise ${service} ${releaseOf(projections)} ${process.pid}@${hostname()}`.slice(0, MAX_NAME_LENGTH);

/** A line for each client that has such connections to this database. */
async function clientsWhere(db: Sql, condition: RawBuilder<unknown>): Promise<string[]> {
  // A transaction would otherwise see the activity as it was at its first look.
  await sql`select pg_stat_clear_snapshot()`.execute(db);
  const { rows } = await sql<{ client: string }>`
    select concat(
      coalesce(nullif(application_name, ''), 'a client with no name'),
      ' (user ', usename, ', from ' || host(client_addr),
      ', connected since ' || date_trunc('second', min(backend_start)),
      ', Postgres pid ', string_agg(pid::text, ', ' order by pid), ')'
    ) as client
    from pg_stat_activity
    where datname = current_database() and ${condition}
    group by application_name, usename, client_addr
    order by client`.execute(db);
  return rows.map(({ client }) => client);
}

export const clientsBlocking = (db: Sql, pid: number): Promise<string[]> =>
  clientsWhere(db, sql`pid = any(pg_blocking_pids(${pid}))`);

/**
 * Release 1 gives no name, so any nameless client that may write the log could be one of its services.
 * One that waits for the upgrade's lock does no harm: it reads the version next, and refuses to start.
 */
const otherReleases = (db: Sql, projections: Projections) =>
  clientsWhere(
    db,
    sql`pid not in (select pid from pg_locks where locktype = 'advisory' and not granted) and case
      when application_name ~ '^reprise [^ ]+ [^ ]+[+]'
        then split_part(application_name, ' ', 3) <> ${releaseOf(projections)}
      when application_name = '' then has_table_privilege(usesysid, 'events', 'insert')
      else query like ${RELEASE_1_POLL}
    end`,
  );

export async function refuseOlderServices(db: Sql, projections: Projections): Promise<void> {
  const deadline = performance.now() + GONE_WITHIN_MS;
  for (;;) {
    const clients = await otherReleases(db, projections);
    if (clients.length === 0) return;
    if (performance.now() > deadline)
      throw new ExplainedError(
        [
          'An older release of Reprise is still connected to the database:',
          ...clients.map((client) => `  ${client}`),
          'Stop it first. Release 1 gives no name, so any other client without one must disconnect too.',
        ].join('\n'),
      );
    await sleep(LOOK_EVERY_MS);
  }
}
