import { fstatSync, mkdirSync, openSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

const ROTATE_AT_BYTES = 10 * 1024 * 1024;

/** Opens a log in the home, as the output of a process that is about to start. */
export function openLog(home: string, name: string) {
  mkdirSync(join(home, 'logs'), { recursive: true, mode: 0o700 });
  const file = join(home, 'logs', `${name}.log`);
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > ROTATE_AT_BYTES) renameSync(file, `${file}.1`);
  const descriptor = openSync(file, 'a', 0o600);
  const start = fstatSync(descriptor).size;
  return { file, descriptor, written: () => readFileSync(file).subarray(start).toString().trim() };
}
