import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

// Connection lost, transaction rolled back, out of resources, shutting down, idle for too long.
const PASSING_SQL_STATE = /^(08|40|53|57|25P03)/;
// The driver's own connection errors carry no code.
const DRIVER_MESSAGE = /connection terminated|not queryable|timeout exceeded when trying to connect/i;

/** Whether the same statement may succeed later. */
export function isOutage(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return PASSING_SQL_STATE.test(error.code ?? '');
  if (error instanceof AggregateError) return error.errors.some(isOutage);
  return error instanceof Error && ('syscall' in error || DRIVER_MESSAGE.test(error.message));
}

/** Repeats work that is safe to repeat until Postgres is back, or until the signal. */
export async function throughOutages<Result>(
  work: () => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  for (let pauseMs = 25; ; pauseMs = Math.min(2 * pauseMs, 500)) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error)) throw error;
      await sleep(pauseMs, undefined, { signal });
    }
  }
}
