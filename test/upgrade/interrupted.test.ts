import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, it } from 'vitest';
import { cuttingProxy } from './cutting-proxy.js';
import { contentsOf, release1Database, STORED_LOG } from './databases.js';
import { buildNextRelease, expectNextRelease, NEXT_PROJECTIONS } from './next-release.js';
import { exportsIn, homeOn, Upgrader } from './starts.js';

/** A timer connects and looks for lock waits. Counting that would shift the cut, and skip a statement. */
const WATCHING = /SCRAM|pg_stat_clear_snapshot|pg_blocking_pids/;

it('changes nothing when it is cut after any statement before its commit, and is whole after that', async () => {
  const url = await release1Database();
  const before = await contentsOf(url);
  const next = new Upgrader(NEXT_PROJECTIONS);

  // Each start gets one statement further than the last, on the home and database that the last one left.
  const cutAfter: string[] = [];
  while (isDeepStrictEqual(await contentsOf(url), before)) {
    let statements = 0;
    const proxy = await cuttingProxy(url, (statement) => {
      if (WATCHING.test(statement)) return false;
      const isLast = statements++ === cutAfter.length;
      if (isLast) cutAfter.push(statement);
      return isLast;
    });
    await expect(next.start(proxy.url)).rejects.toThrow(/Cannot reach Postgres|Start again/);
    expect(proxy.wasCut).toBe(true);
  }

  for (const step of [
    'from exported',
    'create table "projectionsVersion"',
    'drop table',
    'into "workspaces"',
  ])
    expect(cutAfter).toContainEqual(expect.stringContaining(step));
  expect(cutAfter.at(-1)).toContain('commit');
  expect(await next.start(url)).toBe(false);
  await expectNextRelease(url);
  expect(await next.differences(url)).toEqual([]);
  expect(exportsIn(next.home).map((name) => readFileSync(join(next.home, 'exports', name), 'utf8'))).toEqual([
    STORED_LOG,
  ]);
});

it('is finished by the next `reprise up`, after kill -9 in each of its steps', async () => {
  const url = await release1Database();
  await new Upgrader().start(url);
  const before = await contentsOf(url);
  const { installation, run } = await homeOn(url);
  const build = buildNextRelease(installation.sandbox.folder());

  for (const step of ['from exported', 'drop table', 'into "workspaces"', 'update "projectionsVersion"']) {
    const proxy = await cuttingProxy(
      url,
      (statement) => statement.includes(step),
      () => void up.kill('SIGKILL'),
    );
    const up = run(['up'], { build, env: { REPRISE_DATABASE_URL: proxy.url } });
    expect(await up, step).toMatchObject({ signal: 'SIGKILL' });
    expect(await contentsOf(url), step).toEqual(before);
  }

  const progress = /Upgrading the database.*export is at 100%.*rebuild is at 100%.*database is upgraded/s;
  const started = await run(['up', '--detach'], { build });
  expect(started).toMatchObject({ exitCode: 0, stderr: expect.stringMatching(progress) });
  expect(readFileSync(join(installation.home, 'logs', 'reprise.log'), 'utf8')).toMatch(progress);
  await expectNextRelease(url);
  expect(await run(['replay', '--verify'], { build })).toMatchObject({ exitCode: 0 });

  // The daily export has then also cleared out what it does not keep.
  await expect
    .poll(() => exportsIn(installation.home))
    .toContainEqual(expect.stringMatching(/^reprise-.*l$/));
  expect(await run(['down'], { build })).toMatchObject({ exitCode: 0 });
  expect(exportsIn(installation.home).filter((name) => !name.startsWith('reprise-'))).toEqual([
    expect.stringMatching(/^before-upgrade-v\d+-at-66\.jsonl$/),
  ]);
});
