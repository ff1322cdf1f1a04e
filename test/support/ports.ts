import { randomInt } from 'node:crypto';
import { isPortFree } from '../../apps/cli/src/servers/ports.js';

/** Below the range of outgoing connections, one of which could take the port during a restart. */
export async function freePort(): Promise<number> {
  for (;;) {
    // Chromium and fetch refuse 10080.
    const port = randomInt(11_000, 20_000);
    if (await isPortFree(port, '127.0.0.1')) return port;
  }
}
