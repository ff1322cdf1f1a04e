import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ExplainedError } from './explained-error.js';
import { createOnce } from './kept-secret.js';
import { identify, isAlive, processIdentity, type ProcessIdentity } from './process-identity.js';

// A lock is a folder of numbered claims, of which the highest counts. Taking over from a dead
// holder means creating the next number, which only one of two racing processes can do.
const claimsIn = (lock: string): number[] =>
  (existsSync(lock) ? readdirSync(lock) : []).filter((name) => /^\d+$/.test(name)).map(Number);

function liveHolder(lock: string, claim: number): ProcessIdentity | undefined {
  if (claim === 0) return undefined;
  const holder = processIdentity.parse(JSON.parse(readFileSync(join(lock, String(claim)), 'utf8')));
  return isAlive(holder) ? holder : undefined;
}

export const lockHolder = (lock: string): ProcessIdentity | undefined =>
  liveHolder(lock, Math.max(0, ...claimsIn(lock)));

/** Holds the lock until this process ends, however it ends. */
export function takeLock(lock: string, refusal: (holderPid: number) => string): void {
  for (;;) {
    const claims = claimsIn(lock);
    const latest = Math.max(0, ...claims);
    const holder = liveHolder(lock, latest);
    if (holder) throw new ExplainedError(refusal(holder.pid));
    if (!createOnce(join(lock, String(latest + 1)), JSON.stringify(identify(process.pid)))) continue;
    // The last one stays, for a rival that is reading it now.
    for (const old of claims.filter((claim) => claim < latest))
      rmSync(join(lock, String(old)), { force: true });
    return;
  }
}
