import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export const pathFolders = (path = process.env.PATH ?? ''): string[] => path.split(delimiter).filter(Boolean);

/** The program's full path, from the first of these folders that has it. */
export function findProgram(name: string, folders = pathFolders()): string | undefined {
  const candidates = name.includes('/') ? [resolve(name)] : folders.map((folder) => resolve(folder, name));
  return candidates.find(isProgram);
}
