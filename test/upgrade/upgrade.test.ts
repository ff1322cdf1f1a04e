import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Database, rebuildProjections } from '#db';
import { PROJECTIONS } from '../../libs/db/src/projections.js';
import { query } from '../support/database.js';
import { connectAs, contentsOf, emptyDatabase, release1Database, STORED_LOG } from './databases.js';
import { exportsIn, homeOn, Upgrader } from './starts.js';

const tablesIn = async (url: string) => (await contentsOf(url)).map(({ relname }) => relname);

async function currentDatabase(): Promise<string> {
  const url = await release1Database();
  await new Upgrader().start(url);
  return url;
}

it("exports release 1's log byte for byte as release 1 does, and upgrades once", async () => {
  const url = await release1Database();
  // What a rebuild that was killed leaves behind.
  await query(url, 'create schema public_rebuild create table entries (like public.entries including all)');
  const upgrader = new Upgrader();

  expect([await upgrader.start(url), await upgrader.start(url)]).toEqual([true, false]);

  const file = join(upgrader.home, 'exports', 'before-upgrade-v1-at-66.jsonl');
  expect(readFileSync(file, 'utf8')).toBe(STORED_LOG);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await upgrader.differences(url)).toEqual([]);
  const fresh = await emptyDatabase();
  await (await Database.open(fresh)).destroy();
  expect(await tablesIn(url)).toEqual(await tablesIn(fresh));
  // Release 1 refuses a database in which it finds any other name here.
  expect(await query(url, `select from kysely_migration where name <> '0001-initial'`)).not.toEqual([]);
});

it('exports nothing from an empty database', async () => {
  const upgrader = new Upgrader();

  expect(await upgrader.start(await emptyDatabase())).toBe(false);

  expect([upgrader.said, existsSync(join(upgrader.home, 'exports'))]).toEqual([[], false]);
});

it('follows the definitions alone, and drops the tables and functions that they no longer have', async () => {
  const url = await currentDatabase();
  await query(url, 'create table "ownersNotes" (note text)');
  const before = await tablesIn(url);
  const labels = {
    columns: { id: 'text primary key' },
    indexes: ['(folded(id))'],
    functions: { 'folded(text)': 'returns text language sql immutable as $$ select lower($1) $$' },
  };

  await new Upgrader({ ...PROJECTIONS, tables: { ...PROJECTIONS.tables, labels } }).start(url);
  expect(await tablesIn(url)).toContain('labels');

  await new Upgrader().start(url);
  expect(await tablesIn(url)).toEqual(before);
  expect(await query(url, `select from pg_proc where proname = 'folded'`)).toEqual([]);
});

it('rebuilds and verifies by the definitions, whatever has become of the live tables', async () => {
  const url = await currentDatabase();
  const upgrader = new Upgrader();
  await query(url, 'alter table workspaces drop column name');
  expect(await upgrader.differences(url)).toContainEqual(expect.objectContaining({ table: 'workspaces' }));
  await query(url, 'drop table sessions; drop function words cascade');

  const database = await Database.open(url);
  await rebuildProjections(database, () => {}).finally(() => database.destroy());

  expect(await upgrader.differences(url)).toEqual([]);
});

it('changes nothing if the export fails, and says how to go on', async () => {
  const url = await release1Database();
  const before = await contentsOf(url);
  const upgrader = new Upgrader();
  writeFileSync(join(upgrader.home, 'exports'), 'A file in the way.');

  await expect(upgrader.start(url)).rejects.toThrow(
    /The export to .* failed: EEXIST.*starting the older release/s,
  );

  expect(await contentsOf(url)).toEqual(before);
});

it('changes nothing if the rebuild fails, and says how to go on', async () => {
  const url = await release1Database();
  const before = await contentsOf(url);
  const evolve = () => {
    throw new Error('A projector is wrong.');
  };

  await expect(new Upgrader({ ...PROJECTIONS, evolve }).start(url)).rejects.toThrow(
    /not upgraded. A projector is wrong.*starting the older release/s,
  );

  expect(await contentsOf(url)).toEqual(before);
});

it('names a client whose lock it waits for, and can be stopped meanwhile', async () => {
  const url = await release1Database();
  const before = await contentsOf(url);
  await (await connectAs(url, 'psql')).query('begin; select from sessions');
  const upgrader = new Upgrader();

  const starting = upgrader.start(url).catch((error) => error);
  await expect.poll(() => upgrader.said.at(-1)).toMatch(/^Waiting for a lock in Postgres, held by psql /);
  upgrader.stop.abort();

  expect(await starting).toBe(upgrader.stop.signal.reason);
  expect(await contentsOf(url)).toEqual(before);
});

it('is done by one of three services that start together, while the others wait', async () => {
  const url = await release1Database();
  const { installation, run } = await homeOn(url);
  const psql = await connectAs(url, 'psql');
  await psql.query('begin; select from sessions');

  const services = ['gateway', 'auto-loop', 'session-worker'].map((name) => {
    const service = { name, child: run([name]), output: '' };
    service.child.all.on('data', (chunk) => (service.output += chunk));
    return service;
  });
  for (const service of services) await expect.poll(() => service.output).toContain('Waiting for a lock');
  await psql.query('commit');
  for (const service of services) await expect.poll(() => service.output).toContain('is running');

  expect(services.filter(({ output }) => output.includes('Upgrading the database'))).toHaveLength(1);
  expect(exportsIn(installation.home)).toHaveLength(1);
  const { rows } = await psql.query('select application_name as name from pg_stat_activity');
  for (const { name, child } of services)
    expect(rows).toContainEqual({ name: expect.stringMatching(`^reprise ${name} \\S+ ${child.pid}@`) });
});
