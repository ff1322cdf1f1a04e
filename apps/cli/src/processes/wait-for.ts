import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_PAUSE_MS = 5;
const LONGEST_PAUSE_MS = 50;

/** Whether the condition came true in time. */
export async function waitFor(
  condition: () => boolean | Promise<boolean>,
  timeoutMs = Infinity,
): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  for (let pause = FIRST_PAUSE_MS; !(await condition()); pause = Math.min(pause * 1.3, LONGEST_PAUSE_MS)) {
    if (performance.now() > deadline) return false;
    await sleep(pause);
  }
  return true;
}
