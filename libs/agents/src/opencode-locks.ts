// OpenCode's processes share locks, which one leaves behind if it ends at the wrong moment, even by a clean exit.
// The others then wait in silence until the lock is a minute old: they never ask whether its holder is alive.
import { open, readdir, readFile, type FileHandle } from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { hasCode, identify } from '#platform';
import type { Environment } from './profile.js';

/** A holder names itself just after it has taken the lock. */
const TIME_TO_SIGN_MS = 5000;

const holder = z.object({ pid: z.int().positive(), hostname: z.string() });

function ignoreMissing(error: unknown): undefined {
  if (!hasCode(error, 'ENOENT', 'ENOTDIR')) throw error;
}

async function holderOf(lock: string): Promise<z.infer<typeof holder> | undefined> {
  const text = await readFile(join(lock, 'meta.json'), 'utf8').catch(ignoreMissing);
  return text ? holder.parse(JSON.parse(text)) : undefined;
}

async function isAbandoned(lock: string): Promise<boolean> {
  const named = (await holderOf(lock)) ?? (await sleep(TIME_TO_SIGN_MS, lock, { ref: false }).then(holderOf));
  return !named || (named.hostname === hostname() && !identify(named.pid));
}

/** OpenCode tells a lock's age by the first of these that exists. */
async function openClock(lock: string): Promise<FileHandle | undefined> {
  for (const name of ['heartbeat', 'meta.json', '.']) {
    const clock = await open(join(lock, name)).catch(ignoreMissing);
    if (clock) return clock;
  }
  return undefined;
}

async function expireIfAbandoned(lock: string): Promise<void> {
  // Opened first, so that if the lock changes hands meanwhile, the new holder's is not the one to be dated back.
  const clock = await openClock(lock);
  try {
    if (clock && (await isAbandoned(lock))) await clock.utimes(0, 0);
  } finally {
    await clock?.close();
  }
}

/** Dates them back and removes nothing, so that OpenCode takes them over by its own rules. */
export async function expireAbandonedLocks({ XDG_STATE_HOME, HOME }: Environment): Promise<void> {
  const folder = join(XDG_STATE_HOME || join(HOME || homedir(), '.local', 'state'), 'opencode', 'locks');
  const names = (await readdir(folder).catch(ignoreMissing)) ?? [];
  await Promise.all(names.map((name) => expireIfAbandoned(join(folder, name))));
}
