import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { ExplainedError, hasCode } from './explained-error.js';
import { createOnce } from './kept-secret.js';
import { identify, isAlive, processIdentity } from './process-identity.js';

const lockClaim = processIdentity.extend({ home: z.string().optional() });
export type LockHolder = z.infer<typeof lockClaim>;

// A lock is a folder of numbered claims, of which the highest counts. Taking over from a dead
// holder means creating the next number, which only one of two racing processes can do.
const claimsIn = (lock: string): number[] =>
  (existsSync(lock) ? readdirSync(lock) : []).filter((name) => /^\d+$/.test(name)).map(Number);

function liveHolder(lock: string, claim: number): LockHolder | undefined {
  if (claim === 0) return undefined;
  const holder = lockClaim.parse(JSON.parse(readFileSync(join(lock, String(claim)), 'utf8')));
  return isAlive(holder) ? holder : undefined;
}

export const lockHolder = (lock: string): LockHolder | undefined =>
  liveHolder(lock, Math.max(0, ...claimsIn(lock)));

/** Holds the lock until it is released or this process ends, however it ends. Or else answers who has it. */
export function tryLock(lock: string, home?: string): LockHolder | undefined {
  try {
    const claims = claimsIn(lock);
    const latest = Math.max(0, ...claims);
    const holder = liveHolder(lock, latest);
    if (holder) return holder;
    if (!createOnce(join(lock, String(latest + 1)), JSON.stringify({ ...identify(process.pid), home })))
      return tryLock(lock, home);
    // The last one stays, for a rival that is reading it now.
    for (const old of claims.filter((claim) => claim < latest))
      rmSync(join(lock, String(old)), { force: true });
    return undefined;
  } catch (error) {
    // Its holder has just released it.
    if (hasCode(error, 'ENOENT') && !existsSync(lock)) return tryLock(lock, home);
    throw error;
  }
}

export function takeLock(lock: string, refusal: (holderPid: number) => string): void {
  const holder = tryLock(lock);
  if (holder) throw new ExplainedError(refusal(holder.pid));
}

/** For a lock that this process holds. In one step, so that a rival's new claim is not removed with it. */
export function releaseLock(lock: string): void {
  if (!existsSync(lock)) return;
  const released = `${lock}.released-by-${process.pid}`;
  renameSync(lock, released);
  rmSync(released, { recursive: true });
}
