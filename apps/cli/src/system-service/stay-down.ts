import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { savedVariables } from './variables.js';

// A file and not a word to systemd or launchd: it holds however Reprise ends, and from any shell.
const markOf = (home: string) => join(home, 'stay-down');

/** Keeps the service from starting Reprise again. False if there is no service. */
export function stayDown(home: string): boolean {
  if (!savedVariables(home)) return false;
  writeFileSync(markOf(home), '');
  return true;
}

export const mustStayDown = (home: string): boolean => existsSync(markOf(home));

export const allowStart = (home: string): void => rmSync(markOf(home), { force: true });
