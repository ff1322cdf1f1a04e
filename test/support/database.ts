import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { inject } from 'vitest';

export async function query(url: string, sql: string, values: unknown[] = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}

/** A new database in the run's Postgres, which goes when the run ends. It has no tables unless `migrated`. */
export async function freshDatabaseUrl({ migrated = false } = {}): Promise<string> {
  const url = new URL(inject('postgresUrl'));
  const name = `test_${randomBytes(8).toString('hex')}`;
  await query(url.href, `create database ${name} template ${migrated ? 'migrated' : 'template1'}`);
  url.pathname = name;
  return url.href;
}

export async function dropDatabase(url: string): Promise<void> {
  await query(inject('postgresUrl'), `drop database ${new URL(url).pathname.slice(1)} with (force)`);
}
