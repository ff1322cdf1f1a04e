import { vi } from 'vitest';

/** Repeats a check until it stops throwing. Unlike `expect.poll`, it returns a value and works in hooks. */
export const until = <Value>(
  check: () => Value | Promise<Value>,
  patience = { timeout: 60_000, interval: 40 },
): Promise<Value> => vi.waitFor(check, patience);
