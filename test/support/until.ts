import { setTimeout as sleep } from 'node:timers/promises';
import { vi } from 'vitest';

/**
 * Repeats a check until it stops throwing. Unlike `expect.poll`, it returns a value and works in hooks.
 * It asks less often the longer it waits, since each asking takes CPU from the work that it waits for.
 */
export function until<Value>(
  check: () => Value | Promise<Value>,
  { timeout = 120_000 } = {},
): Promise<Value> {
  const start = performance.now();
  const checkOrRest = async () => {
    try {
      return await check();
    } catch (error) {
      await sleep(Math.min((performance.now() - start) / 5, 400));
      throw error;
    }
  };
  return vi.waitFor(checkOrRest, { timeout, interval: 25 });
}
