import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { hasCode } from '#platform';

/** A path as the owner typed it, made absolute and free of symlinks. */
export async function resolveFolder(path: string): Promise<string> {
  const expanded = path.replace(/^~(?=\/|$)/, () => homedir());
  if (!isAbsolute(expanded)) throw new Error(`${path} is relative. Give the folder's full path.`);
  const real = await realpath(expanded).catch((error: unknown) => {
    throw hasCode(error, 'ENOENT', 'ENOTDIR') ? new Error(`the folder ${path} does not exist.`) : error;
  });
  if (!(await stat(real)).isDirectory()) throw new Error(`${path} is a file, not a folder.`);
  return real;
}
