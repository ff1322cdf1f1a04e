import pg from 'pg';
import { ExplainedError, messageOf } from '#platform';

function jsonShapedTypes() {
  const types = new pg.TypeOverrides();
  const { INT8, TIMESTAMPTZ } = pg.types.builtins;
  types.setTypeParser(INT8, Number);
  types.setTypeParser(TIMESTAMPTZ, (value) => new Date(value).toISOString());
  return types;
}

/** `name` is what `pg_stat_activity` shows for its connections. */
export async function openPool(url: string, name: string): Promise<pg.Pool> {
  const pool = new pg.Pool({
    // As an option, the name would lose to one that the URL already has.
    connectionString: `${url}${url.includes('?') ? '&' : '?'}application_name=${encodeURIComponent(name)}`,
    types: jsonShapedTypes(),
    connectionTimeoutMillis: 5000,
    // A new connection is slow until Postgres has filled its caches.
    idleTimeoutMillis: 60_000,
    // A newer release must see even an idle process, so as not to upgrade under it.
    min: 1,
    keepAlive: true,
    // A paused process must not keep the log's lock from everyone else.
    idle_in_transaction_session_timeout: 10_000,
  });
  // A lost connection also fails the next query on it, which is where it is handled.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  try {
    await pool.query('select 1');
  } catch (error) {
    await pool.end();
    throw new ExplainedError(`Cannot reach Postgres: ${messageOf(error)}. Check REPRISE_DATABASE_URL.`);
  }
  return pool;
}
