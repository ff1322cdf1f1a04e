import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { writeFiles, type Sandbox } from './sandbox.js';
import { until } from './until.js';

/** Makes a hook or a filter slow: `command` waits until the gate is opened, the first time that it runs. */
export function gate(sandbox: Sandbox) {
  const folder = sandbox.folder();
  return {
    command: `if /bin/mkdir ${folder}/reached 2>/dev/null; then until [ -e ${folder}/open ]; do /bin/sleep 0.2; done; fi`,
    reached: () => until(() => expect(existsSync(join(folder, 'reached'))).toBe(true)),
    open: () => writeFiles(folder, { open: '' }),
  };
}
