import { existsSync, statfsSync } from 'node:fs';
import { dirname } from 'node:path';

export const LOW_DISK_BYTES = 2 ** 30;
/** Postgres takes 16 MB at a time for its write-ahead log. */
export const FULL_DISK_BYTES = 32 * 2 ** 20;

export const nearestExisting = (path: string): string =>
  existsSync(path) ? path : nearestExisting(dirname(path));

/** On the disk that holds this path, or would hold it. */
export function freeBytesAt(path: string): number {
  const { bavail, bsize } = statfsSync(nearestExisting(path));
  return bavail * bsize;
}

/** A sentence, if the home's disk is full. */
export const fullDiskAt = (home: string): string | undefined =>
  freeBytesAt(home) < FULL_DISK_BYTES
    ? 'The disk that holds Reprise’s home is full. Free some space, and Reprise goes on by itself.'
    : undefined;
