import { fstatSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { copyFile, stat, truncate } from 'node:fs/promises';
import { join } from 'node:path';

const ROTATE_AT_BYTES = 10 * 1024 * 1024;

export const logFile = (home: string, name: string): string => join(home, 'logs', `${name}.log`);

/** Opens a log in the home, as the output of a process that is about to start. */
export function openLog(home: string, name: string) {
  mkdirSync(join(home, 'logs'), { recursive: true, mode: 0o700 });
  const file = logFile(home, name);
  const descriptor = openSync(file, 'a', 0o600);
  const start = fstatSync(descriptor).size;
  return { file, descriptor, written: () => readFileSync(file).subarray(start).toString().trim() };
}

/** By copying, since the process that appends to a log cannot be made to open another. */
export async function rotateLogs(home: string): Promise<void> {
  for (const file of ['reprise', 'postgres', 'nats'].map((name) => logFile(home, name))) {
    const size = (await stat(file).catch(() => undefined))?.size ?? 0;
    if (size <= ROTATE_AT_BYTES) continue;
    await copyFile(file, `${file}.1`);
    await truncate(file);
  }
}
