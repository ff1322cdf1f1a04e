import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { Kysely, PostgresDialect } from 'kysely';
import { onTestFinished } from 'vitest';
import * as db from '#db';
import { upgradeSteps } from '../../apps/cli/src/operator/upgrade.js';
import { openPool } from '../../libs/db/src/engine/postgres/pool.js';
import type { Projections } from '../../libs/db/src/engine/projections/definitions.js';
import { verify } from '../../libs/db/src/engine/replay/verify.js';
import { connectionName } from '../../libs/db/src/engine/upgrade/connections.js';
import { upgrade } from '../../libs/db/src/engine/upgrade/upgrade.js';
import { PROJECTIONS } from '../../libs/db/src/projections.js';
import { TestInstallation } from '../support/installation.js';
import { THIS_BUILD } from './next-release.js';

export const exportsIn = (home: string): string[] => readdirSync(join(home, 'exports')).sort();

/** A release's upgrade, run in this process as a starting service runs it. */
export class Upgrader {
  readonly home = mkdtempSync(join(tmpdir(), 'reprise-test-'));
  readonly said: string[] = [];
  readonly stop = new AbortController();

  constructor(private readonly projections: Projections = PROJECTIONS) {
    onTestFinished(() => rmSync(this.home, { recursive: true }));
  }

  /** Answers whether it upgraded. */
  start(url: string): Promise<boolean> {
    return this.connected(url, (database) => {
      const access = { db, database, signal: this.stop.signal };
      return upgrade(
        database,
        this.projections,
        upgradeSteps(access, this.home, (line) => this.said.push(line)),
      );
    });
  }

  async differences(url: string) {
    return (await this.connected(url, (database) => verify(database, this.projections))).differences;
  }

  private async connected<Result>(url: string, work: (database: db.Database) => Promise<Result>) {
    const pool = await openPool(url, connectionName('up', this.projections));
    const database: db.Database = new Kysely({ dialect: new PostgresDialect({ pool }) });
    return work(database).finally(() => database.destroy());
  }
}

/** A home for the built product. Its host is not the stored log's, so that none of that work goes on. */
export async function homeOn(databaseUrl: string) {
  const installation = new TestInstallation({
    env: { REPRISE_DATABASE_URL: databaseUrl, REPRISE_HOST: 'upgrader' },
  });
  onTestFinished(() => installation.remove());
  await installation.prepare();
  const run = (args: string[], { build = THIS_BUILD, env = {} } = {}) =>
    execa(process.execPath, [build, ...args], {
      cwd: installation.sandbox.root,
      env: { ...installation.env, ...env },
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
      all: true,
    });
  return { installation, run };
}
