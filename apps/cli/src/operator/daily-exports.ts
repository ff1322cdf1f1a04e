import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freeBytesAt, Routine, type Installation } from '#platform';
import type { Lifetime } from '../lifecycle/lifetime.js';
import { exportsFolder, exportToFile } from './export-file.js';

const KEPT = 7;
const LOOK_EVERY_MS = 10 * 60_000;
/** Requests share this process, and the export is in no hurry. */
const REST_BETWEEN_STEPS_MS = 10;
/** The servers need the disk more. */
const LEFT_FREE_BYTES = 256 * 2 ** 20;
const DAILY = /^reprise-\d{4}-\d\d-\d\d\.jsonl(\.partial)?$/;

async function exportToday({ settings, servers }: Installation, signal: AbortSignal): Promise<void> {
  const folder = exportsFolder(settings.home);
  const today = `reprise-${new Date().toISOString().slice(0, 10)}.jsonl`;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const earlier = (await readdir(folder)).filter((name) => DAILY.test(name)).sort();
  if (earlier.includes(today)) return;

  const db = await import('#db');
  const database = await db.Database.connect(servers.databaseUrl, 'up');
  try {
    // An export of a log that is new, or was lost, must not push out a good one.
    if (!(await db.hasHadWorkspace(database))) return;
    await exportToFile({ db, database }, join(folder, today), () => {
      signal.throwIfAborted();
      if (freeBytesAt(folder) < LEFT_FREE_BYTES) throw new Error('The disk has no room for today’s export.');
      return sleep(REST_BETWEEN_STEPS_MS);
    });
  } finally {
    await database.destroy();
  }
  const kept = earlier.filter((name) => name.endsWith('.jsonl')).slice(1 - KEPT);
  for (const name of earlier.filter((each) => !kept.includes(each)))
    await rm(join(folder, name), { force: true });
}

/** Exports the log once each day that Reprise runs, in the background. */
export function keepDailyExports(installation: Installation, lifetime: Lifetime): void {
  const routine = new Routine('Daily export', LOOK_EVERY_MS, () =>
    exportToday(installation, lifetime.signal),
  );
  routine.start();
  lifetime.defer(() => routine.stop());
}
