import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Sql } from '../postgres/schema.js';
import { clientsBlocking } from './connections.js';

const LOOK_EVERY_MS = 500;

export interface WaitWatcher {
  /** Calls the work off. */
  signal: AbortSignal;
  /** Told once of each client whose lock the work waits for. */
  waitingFor(client: string): void;
}

/** A statement that waits for a lock can neither say so nor hear a signal, so another connection does both. */
export async function watchingWaits<Result>(
  { pool, transaction }: { pool: Sql; transaction: Sql },
  watcher: WaitWatcher,
  work: () => Promise<Result>,
): Promise<Result> {
  const { pid } = await transaction
    .selectNoFrom(sql<number>`pg_backend_pid()`.as('pid'))
    .executeTakeFirstOrThrow();
  const told = new Set<string>();
  async function look(): Promise<void> {
    if (watcher.signal.aborted) await sql`select pg_cancel_backend(${pid})`.execute(pool);
    for (const client of await clientsBlocking(pool, pid)) {
      if (!told.has(client)) watcher.waitingFor(client);
      told.add(client);
    }
  }

  const ended = new AbortController();
  async function watch(): Promise<void> {
    // The work meets a lost connection itself.
    while (await sleep(LOOK_EVERY_MS, true, { signal: ended.signal }).catch(() => false))
      await look().catch(() => undefined);
  }
  const watching = watch();
  try {
    return await work();
  } finally {
    ended.abort();
    await watching;
  }
}
