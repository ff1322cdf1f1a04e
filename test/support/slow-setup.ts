import { expect } from 'vitest';
import type { Workspace } from './workspace.js';

/** A setup command that writes its pid and hangs, unless the file `go` exists. */
export const SLOW_SETUP = 'test -e go || { echo $$ > setup.pid; exec sleep 600; }';

export async function pidOfSetup(workspace: Workspace): Promise<number> {
  await expect.poll(() => workspace.read('setup.pid')).toMatch(/^\d+\n$/);
  return Number(workspace.read('setup.pid'));
}
