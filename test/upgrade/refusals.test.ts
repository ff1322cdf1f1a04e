import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Database } from '#db';
import { identify } from '#platform';
import { PROJECTIONS } from '../../libs/db/src/projections.js';
import { query } from '../support/database.js';
import { connectAs, contentsOf, emptyDatabase, release1Database, STORED_LOG } from './databases.js';
import { NEXT_PROJECTIONS } from './next-release.js';
import { homeOn, Upgrader } from './starts.js';

const pidOf = async (client) => (await client.query('select pg_backend_pid() as pid')).rows[0].pid;

it("names release 1's connections, and upgrades once they have gone", async () => {
  const url = await release1Database();
  const before = await contentsOf(url);
  await connectAs(url, 'psql');
  const nameless = await connectAs(url, '');
  const namedByItsUrl = await connectAs(url, 'our-reprise');
  await namedByItsUrl.query(
    'select * from "events" where "position" > $1 order by "position" limit $2',
    [66, 500],
  );
  const upgrader = new Upgrader();

  const { message } = await upgrader.start(url).catch((error) => error);

  expect(message).toMatch(
    new RegExp(`a client with no name \\(user .*, Postgres pid ${await pidOf(nameless)}\\)`),
  );
  expect(message).toContain('our-reprise');
  expect(message).not.toContain('psql');
  expect([upgrader.said, await contentsOf(url)]).toEqual([[], before]);

  const starting = upgrader.start(url);
  await Promise.all([nameless.end(), namedByItsUrl.end()]);
  expect(await starting).toBe(true);
});

it('names a connected service of this release when the next one starts', async () => {
  const url = await emptyDatabase();
  const gateway = await Database.open(`${url}?application_name=ours`, 'gateway');
  onTestFinished(() => gateway.destroy());

  await expect(new Upgrader(NEXT_PROJECTIONS).start(url)).rejects.toThrow(
    new RegExp(`still connected.*reprise gateway \\S+ ${process.pid}@`, 's'),
  );
});

it('undoes an upgrade during which an older service has connected', async () => {
  const url = await release1Database();
  const before = await contentsOf(url);
  const psql = await connectAs(url, 'psql');
  await psql.query('begin; select from sessions');
  const upgrader = new Upgrader();
  const starting = upgrader.start(url);
  await expect.poll(() => upgrader.said).toContain('Rebuilding the projections.');

  await connectAs(url, '');
  await psql.query('commit');

  await expect(starting).rejects.toThrow('still connected');
  expect(await contentsOf(url)).toEqual(before);
});

it.each([
  ['projections', `update "projectionsVersion" set version = ${PROJECTIONS.version + 1}`],
  ['migrations', `insert into kysely_migration values ('9999-later', '2099-01-01T00:00:00.000Z')`],
])('leaves a database with newer %s as it is', async (_, change) => {
  const url = await emptyDatabase();
  await (await Database.open(url)).destroy();
  await query(url, change);
  const before = await contentsOf(url);

  await expect(new Upgrader().start(url)).rejects.toThrow('newer release');
  for (const need of ['set-up', 'current', 'log'] as const)
    await expect(Database.open(url, 'command', need)).rejects.toThrow('newer release');

  expect(await contentsOf(url)).toEqual(before);
});

it('lets no other command change an older or an empty database', async () => {
  const [url, empty] = [await release1Database(), await emptyDatabase()];
  const before = await contentsOf(url);
  const { installation, run } = await homeOn(url);
  const file = join(installation.home, 'backup.jsonl');
  const refusal = (text: string) => ({ exitCode: 1, stderr: expect.stringContaining(text) });

  expect(await run(['export', file])).toMatchObject({ exitCode: 0 });
  expect(readFileSync(file, 'utf8')).toBe(STORED_LOG);
  expect((await run(['log'])).stdout.split('\n')).toHaveLength(66);
  for (const args of [
    ['replay', '--rebuild'],
    ['why', '5'],
    ['republish', '--after', '0'],
    ['import', file],
  ])
    expect(await run(args), args[0]).toMatchObject(refusal('start this one with `reprise up` first'));
  for (const args of [['token', 'list'], ['status']])
    expect(await run(args), args[0]).toMatchObject(refusal('Start it with `reprise up`'));
  expect((await run(['doctor'])).stdout).toContain('Postgres');

  // After a killed `up`, `down` starts a worker to end the agents that it left.
  const variables = Object.fromEntries(
    Object.entries(installation.env).filter(([name]) => name.startsWith('REPRISE_')),
  );
  mkdirSync(join(installation.home, 'secrets'), { recursive: true });
  writeFileSync(
    join(installation.home, 'secrets', 'running-up.json'),
    JSON.stringify({ ...identify(process.pid), variables }),
  );
  expect(await run(['down'])).toMatchObject(refusal('older release'));
  expect(await contentsOf(url)).toEqual(before);

  expect(await run(['log'], { env: { REPRISE_DATABASE_URL: empty } })).toMatchObject(refusal('is empty'));
  expect(await contentsOf(empty)).toEqual([]);
});
