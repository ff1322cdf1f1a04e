import { existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { Database } from '#db';
import { query } from './database.js';
import { servers } from './servers/index.js';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

const MEMORY = '/dev/shm';
const ROOM_NEEDED = 2 ** 31;

/** Each database is hundreds of files, and no test crashes this server, so it is kept off the disk if it can be. */
function quickestPlace(): string {
  if (!existsSync(MEMORY)) return tmpdir();
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize > ROOM_NEEDED ? MEMORY : tmpdir();
}

/** Copying it costs less than migrating. */
async function makeTemplate(url: string): Promise<void> {
  await query(url, 'create database migrated');
  await (await Database.open(new URL('migrated', url).href)).destroy();
}

/** One Postgres for the whole run. Each Reprise gets a database of its own in it. */
export default async function setup(project: TestProject) {
  const folder = mkdtempSync(join(quickestPlace(), 'reprise-test-postgres-'));
  const postgres = await servers.startPostgres(folder);
  const tearDown = async () => {
    await postgres.stop();
    rmSync(folder, { recursive: true });
  };
  await makeTemplate(postgres.url).catch(async (error) => {
    await tearDown();
    throw error;
  });
  project.provide('postgresUrl', postgres.url);
  return tearDown;
}
