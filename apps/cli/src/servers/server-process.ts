import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import {
  ExplainedError,
  identify,
  isAlive,
  processIdentity,
  withoutSettings,
  type ProcessIdentity,
} from '#platform';
import { openLog } from '../files/log-file.js';
import { readJson, writePrivateJson } from '../files/private-file.js';
import { stopProcess } from '../processes/stop-process.js';
import { waitFor } from '../processes/wait-for.js';

export type ServerName = 'postgres' | 'nats';

const START_TIMEOUT_MS = 120_000;
const STOP_GRACE_MS = 30_000;

const serverRecord = processIdentity.extend({ url: z.string(), fingerprint: z.string().optional() });
type ServerRecord = z.infer<typeof serverRecord>;

export interface PrivateServer extends ProcessIdentity {
  url: string;
  stop(): Promise<void>;
}

const recordFile = (home: string, name: ServerName) => join(home, 'servers', `${name}.json`);

/** The server last started for this home, dead or alive. */
export const lastServer = (home: string, name: ServerName) => readJson(recordFile(home, name), serverRecord);

export function runningServer(home: string, name: ServerName): ServerRecord | undefined {
  const server = lastServer(home, name);
  return server && isAlive(server) ? server : undefined;
}

// To Postgres, SIGTERM would mean waiting until every client has left.
export const stopServer = (server: ServerRecord): Promise<void> =>
  stopProcess(server, 'SIGINT', STOP_GRACE_MS);

export const handleOf = (server: ServerRecord): PrivateServer => ({
  url: server.url,
  pid: server.pid,
  started: server.started,
  stop: () => stopServer(server),
});

/** The user's PG* variables are meant for some other Postgres. */
export const serverEnvironment = (): NodeJS.ProcessEnv => ({
  ...Object.fromEntries(Object.entries(withoutSettings()).filter(([name]) => !name.startsWith('PG'))),
  LC_ALL: 'C',
});

type Answers = (url: string) => Promise<boolean>;

/** False as soon as the server has died. */
export async function becomesReady(server: ServerRecord, answers: Answers): Promise<boolean> {
  const settled = await waitFor(async () => !isAlive(server) || answers(server.url), START_TIMEOUT_MS);
  return settled && isAlive(server);
}

interface ServerLaunch extends Pick<ServerRecord, 'url' | 'fingerprint'> {
  command: string[];
  answers: Answers;
}

export async function launchServer(
  home: string,
  name: ServerName,
  { command, answers, ...facts }: ServerLaunch,
): Promise<PrivateServer> {
  const log = openLog(home, name);
  // The shell becomes the server only once its identity is stored, so no crash leaves one unrecorded.
  // In a session of its own, it is out of reach of the terminal's Ctrl-C.
  const child = spawn('/bin/sh', ['-c', 'read -r go && exec "$@"', name, ...command], {
    cwd: '/',
    env: serverEnvironment(),
    detached: true,
    stdio: ['pipe', log.descriptor, log.descriptor],
  });
  closeSync(log.descriptor);
  await once(child, 'spawn');
  child.unref();
  const server = serverRecord.parse({ ...identify(Number(child.pid)), ...facts });
  try {
    writePrivateJson(recordFile(home, name), server);
    child.stdin?.write('\n');
  } finally {
    child.stdin?.end();
  }

  if (await becomesReady(server, answers)) return handleOf(server);
  await stopServer(server);
  throw new ExplainedError(`The private ${name} server did not start. From ${log.file}:\n${log.written()}`);
}
