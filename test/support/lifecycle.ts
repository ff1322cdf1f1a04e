import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFailed, onTestFinished } from 'vitest';
import { Database, exportLog, verifyReplay } from '#db';
import type { AnyReprise } from './any-reprise.js';
import { Reprise, type RepriseOptions } from './reprise.js';

// Read now, since services in this process replace its environment.
const { KEEP_LOGS } = process.env;

/** With KEEP_LOGS set to a folder, each test leaves its log there, for test/stored-logs. */
async function keepLog(database: Database): Promise<void> {
  if (!KEEP_LOGS) return;
  const name = String(expect.getState().currentTestName).toLowerCase().replace(/\W+/g, '-').slice(0, 80);
  await exportLog(
    database,
    createWriteStream(join(KEEP_LOGS, `${name}.${randomUUID().slice(0, 4)}.jsonl`)),
    () => {},
  );
}

async function expectNoDifferences(database: Database): Promise<void> {
  const [{ differences }] = await Promise.all([verifyReplay(database), keepLog(database)]);
  expect(differences, 'rows that differ from a replay of the log').toEqual([]);
}

export async function expectReplayToMatch(databaseUrl: string): Promise<void> {
  const database = await Database.open(databaseUrl);
  await expectNoDifferences(database).finally(() => database.destroy());
}

export function printOutputOnFailure(reprise: AnyReprise): void {
  const start = reprise.output.length;
  onTestFailed(() => console.error(`Reprise printed:\n${reprise.output.slice(start)}`));
}

export async function forThisTest<Kind extends AnyReprise>(reprise: Kind): Promise<Kind> {
  printOutputOnFailure(reprise);
  // These run last to first.
  onTestFinished(() => reprise.remove());
  await reprise.install();
  onTestFinished(() => expectReplayToMatch(reprise.postgres.url));
  return reprise;
}

export function forTheseTests<Kind extends AnyReprise>(reprise: Kind): Kind {
  let database: Database;
  beforeAll(async () => {
    await reprise.install();
    database = await Database.open(reprise.postgres.url);
  });
  beforeEach(() => printOutputOnFailure(reprise));
  afterEach(() => expectNoDifferences(database));
  // These run last to first. The database is missing when the start failed.
  afterAll(() => reprise.remove());
  afterAll(() => database?.destroy());
  return reprise;
}

/** The built product for this test alone, which may kill it. */
export const startReprise = (options: RepriseOptions = {}): Promise<Reprise> =>
  forThisTest(new Reprise(options));

/** The built product for all tests of a file or a `describe`. Each test keeps to its own workspaces. */
export const sharedReprise = (options: RepriseOptions = {}): Reprise => forTheseTests(new Reprise(options));
