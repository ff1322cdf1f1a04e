import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import pg from 'pg';

const VERSION = '0.42.0';
const FOLDER = fileURLToPath(new URL(`../../node_modules/.cache/emmett-${VERSION}`, import.meta.url));

/** The little of Emmett that is called here. It is no dependency, so its own types are not at hand. */
interface Emmett {
  getPostgreSQLEventStore(url: string, options: { connectionOptions: { pool: pg.Pool } }): object;
  CommandHandler<State>(decider: {
    initialState: () => State;
    evolve: (state: State) => State;
  }): (store: object, stream: string, decide: (state: State) => object[]) => Promise<unknown>;
}

async function install(): Promise<Emmett> {
  if (!existsSync(join(FOLDER, 'package-lock.json'))) {
    const peer = `@event-driven-io/emmett-postgresql@${VERSION}`;
    await execa('npm', ['install', '--prefix', FOLDER, '--ignore-scripts', '--no-audit', '--no-fund', peer]);
  }
  const load = createRequire(join(FOLDER, 'package.json'));
  return { ...load('@event-driven-io/emmett'), ...load('@event-driven-io/emmett-postgresql') } as Emmett;
}

/** Emmett at its best: each task is a stream of its own, so there is no history to read and no conflict. */
export async function openEmmett(serverUrl: string) {
  const emmett = await install();
  const admin = new pg.Client(serverUrl);
  await admin.connect();
  await admin.query('create database emmett').finally(() => admin.end());
  const connectionString = new URL('/emmett', serverUrl).href;
  const pool = new pg.Pool({ connectionString });
  const store = emmett.getPostgreSQLEventStore(connectionString, { connectionOptions: { pool } });
  const handle = emmett.CommandHandler({ initialState: () => false, evolve: () => true });
  return {
    addTask: (workspaceId: string, title: string) =>
      handle(store, `task-${randomUUID()}`, (exists) =>
        exists ? [] : [{ type: 'TaskCreated', data: { workspaceId, title } }],
      ),
    storedTasks: async () => Number((await pool.query('select from emt_messages')).rowCount),
    close: () => pool.end(),
  };
}
