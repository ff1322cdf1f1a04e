import { readFileSync } from 'node:fs';
import { Kysely, Migrator, PostgresDialect } from 'kysely';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { Database, importLog, Ledger } from '#db';
import { accept, TABLES } from '#domain';
import { MIGRATIONS } from '../../libs/db/src/migrations/migrate.js';
import { freshDatabaseUrl, query } from '../support/database.js';
import { expectReplayToMatch } from '../support/lifecycle.js';

async function databaseWithSurvivors(): Promise<string> {
  const log = readFileSync(new URL('../stored-logs/sessions.jsonl', import.meta.url), 'utf8');
  const url = await freshDatabaseUrl();
  const database = await Database.open(url);
  onTestFinished(() => database.destroy());
  await importLog(database, ReadableStream.from(log.trim().split('\n')), { reading() {}, replaying() {} });
  const [{ id: workspaceId }] = await query(url, 'select id from workspaces');
  const survivors = [{ pid: 7, command: 'stuck' }];
  await new Ledger(database).observe('test', () =>
    accept([{ type: 'ProcessesSurvived', data: { workspaceId, survivors } }]),
  );
  return url;
}

async function databaseAt(migration: string): Promise<string> {
  const url = await freshDatabaseUrl();
  const db = new Kysely({ dialect: new PostgresDialect({ pool: new pg.Pool({ connectionString: url }) }) });
  const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  const { error } = await migrator.migrateTo(migration).finally(() => db.destroy());
  expect(error).toBeUndefined();
  return url;
}

it('brings a database of the first schema to the rows that a replay gives today', async () => {
  const [current, old] = [await databaseWithSurvivors(), await databaseAt('0001-initial')];
  await expect(query(old, 'select "hasSurvivors" from workspaces')).rejects.toThrow('does not exist');
  await query(old, 'delete from "logHead"');
  // Columns that the old tables lack are left out.
  for (const table of ['logHead', 'events', ...TABLES]) {
    const [{ rows }] = await query(current, `select json_agg(stored)::text as rows from "${table}" stored`);
    await query(old, `insert into "${table}" select * from json_populate_recordset(null::"${table}", $1)`, [
      rows,
    ]);
  }

  await expectReplayToMatch(old);
});
