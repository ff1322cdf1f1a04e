import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { secretHash } from '#platform';
import { launchd } from './launchd.js';
import type { Manager } from './manager.js';
import { systemd } from './systemd.js';
import { savedVariables } from './variables.js';

/** Each home has a service of its own. */
export function managerFor(home: string): Manager {
  const name = home === join(homedir(), '.reprise') ? 'reprise' : `reprise-${secretHash(home).slice(0, 8)}`;
  return process.platform === 'darwin' ? launchd(name) : systemd(name);
}

/** This home's service, if it is installed and can be reached from here. */
export async function installedService(home: string): Promise<Manager | undefined> {
  if (!savedVariables(home)) return undefined;
  const manager = managerFor(home);
  return existsSync(manager.file) && !(await manager.problem()) ? manager : undefined;
}
