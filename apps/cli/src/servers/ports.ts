import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createOnce, ExplainedError, hasCode, messageOf, type Settings } from '#platform';
import { waitFor } from '../processes/wait-for.js';
import type { ServerName } from './server-process.js';

export async function isPortFree(port: number, bind: string): Promise<boolean> {
  const probe = createServer((socket) => socket.destroy());
  try {
    await once(probe.listen(port, bind), 'listening');
  } catch (error) {
    if (hasCode(error, 'EADDRINUSE')) return false;
    throw new ExplainedError(`Cannot listen on ${bind}, port ${port}: ${messageOf(error)}`);
  }
  await once(probe.close(), 'close');
  return true;
}

export async function pickPort(bind: string): Promise<number> {
  for (;;) {
    // Below the range of outgoing connections, one of which could take the port while the server is down.
    const port = randomInt(20_000, 32_768);
    if (await isPortFree(port, bind)) return port;
  }
}

const portFile = (home: string, name: ServerName): string => join(home, 'servers', `${name}.port`);

export async function keptPort(home: string, name: ServerName, bind: string): Promise<number> {
  const file = portFile(home, name);
  if (!existsSync(file)) createOnce(file, `${await pickPort(bind)}\n`);
  return Number(readFileSync(file, 'utf8'));
}

/** A server that was just stopped may hold its port for a moment longer. */
export const becomesFree = (port: number, bind: string): Promise<boolean> =>
  waitFor(() => isPortFree(port, bind), 2000);

export const keptPortInUse = (home: string, name: ServerName, port: number): string =>
  `Port ${port}, which this home keeps for ${name === 'nats' ? 'NATS' : 'Postgres'}, is in use. ` +
  `Free it, or delete ${portFile(home, name)} to have another chosen.`;

export async function refuseBusyPort({ port, bind }: Settings): Promise<void> {
  if (!(await isPortFree(port, bind)))
    throw new ExplainedError(`Port ${port} is in use on ${bind}. Free it, or set REPRISE_PORT to another.`);
}
