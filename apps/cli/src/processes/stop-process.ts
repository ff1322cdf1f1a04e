import { hasCode, isAlive, type ProcessIdentity } from '#platform';
import { waitFor } from './wait-for.js';

function signal(target: ProcessIdentity, name: NodeJS.Signals): void {
  try {
    if (isAlive(target)) process.kill(target.pid, name);
  } catch (error) {
    if (!hasCode(error, 'ESRCH')) throw error;
  }
}

/** Asks a process to end, kills it if it has not after the grace time, and resolves once it is gone. */
export async function stopProcess(
  target: ProcessIdentity,
  ask: NodeJS.Signals,
  graceMs: number,
): Promise<void> {
  signal(target, ask);
  if (await waitFor(() => !isAlive(target), graceMs)) return;
  signal(target, 'SIGKILL');
  await waitFor(() => !isAlive(target));
}
