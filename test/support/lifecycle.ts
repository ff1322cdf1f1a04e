import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFailed, onTestFinished } from 'vitest';
import { Database, verifyReplay } from '#db';
import { Reprise, type RepriseOptions } from './reprise.js';

export async function expectReplayToMatch(databaseUrl: string): Promise<void> {
  const database = await Database.open(databaseUrl);
  const { differences } = await verifyReplay(database).finally(() => database.destroy());
  expect(differences, 'rows that differ from a replay of the log').toEqual([]);
}

export function printOutputOnFailure(reprise: Reprise): void {
  const start = reprise.output.length;
  onTestFailed(() => console.error(`Reprise printed:\n${reprise.output.slice(start)}`));
}

/** A Reprise for this test alone, which may kill it. */
export async function startReprise(options: RepriseOptions = {}): Promise<Reprise> {
  const reprise = new Reprise(options);
  printOutputOnFailure(reprise);
  // These run last to first.
  onTestFinished(() => reprise.remove());
  await reprise.install();
  onTestFinished(() => expectReplayToMatch(reprise.postgres.url));
  return reprise;
}

/** One Reprise for all tests of a file or a `describe`. Each test keeps to its own workspaces. */
export function sharedReprise(options: RepriseOptions = {}): Reprise {
  const reprise = new Reprise(options);
  beforeAll(() => reprise.install());
  beforeEach(() => printOutputOnFailure(reprise));
  afterEach(() => expectReplayToMatch(reprise.postgres.url));
  afterAll(() => reprise.remove());
  return reprise;
}
