import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { hasCode, identify } from '#platform';

const remove = (folder: string) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** Fills a folder beside its place and then moves it in, so that it is either whole or absent. */
export async function buildFolder(folder: string, fill: (draft: string) => Promise<void>): Promise<void> {
  const parent = dirname(folder);
  const prefix = `${basename(folder)}.draft-`;
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(parent).filter((entry) => entry.startsWith(prefix))) {
    const builder = Number(name.slice(prefix.length));
    if (builder === process.pid || !identify(builder)) remove(join(parent, name));
  }

  const draft = join(parent, prefix + process.pid);
  mkdirSync(draft, { mode: 0o700 });
  try {
    await fill(draft);
    renameSync(draft, folder);
  } catch (error) {
    // Another process has built it meanwhile.
    if (!hasCode(error, 'ENOTEMPTY')) throw error;
  } finally {
    remove(draft);
  }
}
