import { open, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { ExportProgress } from '#db';
import { ExplainedError } from '#platform';
import type { DatabaseAccess } from './with-database.js';

export const exportsFolder = (home: string): string => join(home, 'exports');

/** The file appears only when it is whole, so a failed export never replaces a good one. */
export async function exportToFile(
  { db, database }: Pick<DatabaseAccess, 'db' | 'database'>,
  file: string,
  progress: ExportProgress,
  options?: { withUploads: boolean },
) {
  if ((await stat(file).catch(() => undefined))?.isFile() === false)
    throw new ExplainedError(`${file} is not a file. Name one, or give - for the standard output.`);
  const draft = `${file}.partial`;
  // Opened first: a stream that fails to open before anything listens would end the process.
  const handle = await open(draft, 'w', 0o600);
  try {
    const counts = await db.exportLog(database, handle.createWriteStream({ flush: true }), progress, options);
    await rename(draft, file);
    return counts;
  } finally {
    await handle.close();
    await rm(draft, { force: true });
  }
}
