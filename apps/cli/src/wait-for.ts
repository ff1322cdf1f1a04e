import { setTimeout as sleep } from 'node:timers/promises';

/** Whether the condition came true in time. */
export async function waitFor(
  condition: () => boolean | Promise<boolean>,
  timeoutMs = Infinity,
): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  while (!(await condition())) {
    if (performance.now() > deadline) return false;
    await sleep(50);
  }
  return true;
}
