import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode } from './explained-error.js';

export const randomSecret = (): string => randomBytes(24).toString('hex');

/** Creates a private file unless it exists. No reader sees it half written. */
export function createOnce(file: string, content: string): boolean {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomSecret()}.draft`;
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
    return true;
  } catch (error) {
    if (hasCode(error, 'EEXIST')) return false;
    throw error;
  } finally {
    rmSync(draft);
  }
}

/** A random value, made on first use and the same ever after. */
export function keptSecret(file: string): string {
  if (!existsSync(file)) createOnce(file, `${randomSecret()}\n`);
  return readFileSync(file, 'utf8').trim();
}
