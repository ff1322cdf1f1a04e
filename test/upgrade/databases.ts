import { readFileSync } from 'node:fs';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { MIGRATIONS } from '../../libs/db/src/engine/migrations/migrate.js';
import { dropDatabase, freshDatabaseUrl, query } from '../support/database.js';

/** As release 1 exported it. */
export const STORED_LOG = readFileSync(new URL('../stored-logs/plans.jsonl', import.meta.url), 'utf8');

export async function emptyDatabase(): Promise<string> {
  const url = await freshDatabaseUrl();
  onTestFinished(() => dropDatabase(url));
  return url;
}

/** Release 1's tables, with a log. Its projections are left empty, since an upgrade reads none of them. */
export async function release1Database(): Promise<string> {
  const url = await emptyDatabase();
  const [{ events }, ...records] = STORED_LOG.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  await query(
    url,
    `${MIGRATIONS['0001-initial']}
     create table kysely_migration (name varchar(255) primary key, timestamp varchar(255) not null);
     insert into kysely_migration values ('0001-initial', '2026-01-01T00:00:00.000Z');
     update "logHead" set position = ${events};
     update cursors set position = ${events};`,
  );
  const rows = { events: records.slice(0, events), receipts: records.slice(events) };
  for (const [table, ofTable] of Object.entries(rows))
    await query(url, `insert into ${table} select * from json_populate_recordset(null::${table}, $1)`, [
      JSON.stringify(ofTable),
    ]);
  return url;
}

/** Differs if any table was made, replaced, dropped or written. */
export const contentsOf = (url: string) =>
  query(
    url,
    `select oid, relname, relnatts,
       md5(query_to_xml(format('select * from %s order by 1', oid::regclass), true, false, '')::text)
     from pg_class where relkind = 'r' and relnamespace = 'public'::regnamespace order by relname`,
  );

/** Another program's connection. It stays open until it is ended, or the test is. */
export async function connectAs(url: string, name: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: url, application_name: name });
  client.on('error', () => undefined);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}
