import { setTimeout as sleep } from 'node:timers/promises';
import { Installation, messageOf, type Config, type Settings } from '#platform';
import { startPrivateNats } from '../servers/private-nats.js';
import { startPrivatePostgres } from '../servers/private-postgres.js';
import { runningServer, stopServer, type PrivateServer, type ServerName } from '../servers/server-process.js';
import type { Lifetime } from './lifetime.js';

const WATCH_EVERY_MS = 500;
const RETRY_AFTER_MS = 5000;

type Start = () => Promise<PrivateServer>;

async function restartWhenDead(home: string, name: ServerName, start: Start, signal: AbortSignal) {
  const pause = (ms: number) => sleep(ms, true, { signal }).catch(() => false);
  while (await pause(WATCH_EVERY_MS)) {
    if (runningServer(home, name)) continue;
    console.error(`The private ${name} server has stopped. Starting it again.`);
    await start().catch((error: unknown) => {
      console.error(messageOf(error));
      return pause(RETRY_AFTER_MS);
    });
  }
}

async function keepServer(home: string, name: ServerName, start: Start, lifetime: Lifetime) {
  lifetime.signal.throwIfAborted();
  const wasRunning = runningServer(home, name) !== undefined;
  const { url } = await start();
  // Not the lifetime's signal: the worker needs its servers until it has closed.
  const watch = new AbortController();
  const watching = restartWhenDead(home, name, start, watch.signal);
  lifetime.defer(async () => {
    watch.abort();
    await watching;
    // A start that failed leaves an adopted server as it was: a separate service may be using it.
    const server = runningServer(home, name);
    if (server && (lifetime.signal.aborted || !wasRunning)) await stopServer(server);
  });
  return url;
}

/** Keeps a private server running, for the lifetime, in place of each URL that is not set. */
export async function keepServers(settings: Settings, config: Config, lifetime: Lifetime) {
  const keep = (name: ServerName, start: Start) => keepServer(settings.home, name, start, lifetime);
  const postgres = Promise.resolve(
    settings.databaseUrl ?? keep('postgres', () => startPrivatePostgres(settings)),
  );
  const nats = Promise.resolve(settings.natsUrl ?? keep('nats', () => startPrivateNats(settings, config)));
  // If one fails, the other must have deferred its stop before the shutdown begins.
  await Promise.allSettled([postgres, nats]);
  return new Installation(settings, config, { databaseUrl: await postgres, natsUrl: await nats });
}
