import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { servers } from './servers/index.js';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

/** One Postgres for the run, in which tests get a database each. */
export default async function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), 'reprise-test-postgres-'));
  const postgres = await servers.startPostgres(folder);
  project.provide('postgresUrl', postgres.url);
  return async () => {
    await postgres.stop();
    rmSync(folder, { recursive: true });
  };
}
