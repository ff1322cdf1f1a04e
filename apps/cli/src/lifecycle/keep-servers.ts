import { setTimeout as sleep } from 'node:timers/promises';
import { fullDiskAt, Installation, isAlive, messageOf, type Config, type Settings } from '#platform';
import { stopProcess } from '../processes/stop-process.js';
import { startPrivateNats } from '../servers/private-nats.js';
import { startPrivatePostgres } from '../servers/private-postgres.js';
import { isJetStreamStuck } from '../servers/probes.js';
import { lastServer, runningServer, type PrivateServer, type ServerName } from '../servers/server-process.js';
import type { Lifetime } from './lifetime.js';

const WATCH_EVERY_MS = 1000;
const LOOKS_BETWEEN_PROBES = 5;
const RETRY_AFTER_MS = 5000;

interface Kept {
  name: ServerName;
  start(): Promise<PrivateServer>;
  /** Whether a server that runs will never work again. */
  isStuck?(url: string): Promise<boolean>;
}

/** Answers with the last server that it started. It goes by memory, since the home's records can be deleted. */
async function restartWhenDead(home: string, kept: Kept, server: PrivateServer, signal: AbortSignal) {
  const pause = (ms: number) => sleep(ms, true, { signal }).catch(() => false);
  for (let look = 1; await pause(WATCH_EVERY_MS); look++) {
    try {
      const works =
        isAlive(server) && (look % LOOKS_BETWEEN_PROBES !== 0 || !(await kept.isStuck?.(server.url)));
      // With no record of it, the home was deleted, and a start would make a new one.
      if (works || signal.aborted || fullDiskAt(home) || !lastServer(home, kept.name)) continue;
      console.error(`The private ${kept.name} server has stopped. Starting it again.`);
      await stopProcess(server, 'SIGKILL', 0);
      server = await kept.start();
    } catch (error) {
      console.error(messageOf(error));
      await pause(RETRY_AFTER_MS);
    }
  }
  return server;
}

async function keepServer(home: string, kept: Kept, lifetime: Lifetime) {
  lifetime.signal.throwIfAborted();
  const wasRunning = runningServer(home, kept.name) !== undefined;
  const first = await kept.start();
  // Not the lifetime's signal: the worker needs its servers until it has closed.
  const watch = new AbortController();
  const watching = restartWhenDead(home, kept, first, watch.signal);
  lifetime.defer(async () => {
    watch.abort();
    const server = await watching;
    // A start that failed leaves an adopted server as it was: a separate service may be using it.
    if (lifetime.signal.aborted || !wasRunning) await server.stop();
  });
  return first.url;
}

/** Keeps a private server running, for the lifetime, in place of each URL that is not set. */
export async function keepServers(settings: Settings, config: Config, lifetime: Lifetime) {
  const keep = (kept: Kept) => keepServer(settings.home, kept, lifetime);
  const postgres = Promise.resolve(
    settings.databaseUrl ?? keep({ name: 'postgres', start: () => startPrivatePostgres(settings) }),
  );
  const nats = Promise.resolve(
    settings.natsUrl ??
      keep({
        name: 'nats',
        start: () => startPrivateNats(settings, config),
        isStuck: isJetStreamStuck,
      }),
  );
  // If one fails, the other must have deferred its stop before the shutdown begins.
  await Promise.allSettled([postgres, nats]);
  return new Installation(settings, config, { databaseUrl: await postgres, natsUrl: await nats });
}
