import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { ExplainedError, messageOf } from '#platform';
import { migrate } from './migrations/migrate.js';
import type { Schema, Sql } from './schema.js';

function jsonShapedTypes() {
  const types = new pg.TypeOverrides();
  const { INT8, TIMESTAMPTZ } = pg.types.builtins;
  types.setTypeParser(INT8, Number);
  types.setTypeParser(TIMESTAMPTZ, (value) => new Date(value).toISOString());
  return types;
}

function openPool(connectionString: string): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    types: jsonShapedTypes(),
    connectionTimeoutMillis: 5000,
    // A new connection is slow until Postgres has filled its caches.
    idleTimeoutMillis: 60_000,
    keepAlive: true,
    // A paused process must not keep the log's lock from everyone else.
    idle_in_transaction_session_timeout: 10_000,
  });
  // A lost connection also fails the next query on it, which is where it is handled.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  return pool;
}

export class Database extends Kysely<Schema> {
  static async open(url: string): Promise<Database> {
    const pool = openPool(url);
    try {
      await pool.query('select 1');
    } catch (error) {
      await pool.end();
      throw new ExplainedError(`Cannot reach Postgres: ${messageOf(error)}. Check REPRISE_DATABASE_URL.`);
    }
    const database = new Database({ dialect: new PostgresDialect({ pool }) });
    await migrate(database);
    return database;
  }
}

export async function liveSchema(db: Sql): Promise<string> {
  return (await db.selectNoFrom(sql<string>`current_schema()`.as('schema')).executeTakeFirstOrThrow()).schema;
}
