import { join } from 'node:path';
import type { Config } from './config.js';
import { keptSecret } from './kept-secret.js';
import type { Settings } from './settings.js';

export const ownerTokenOf = (settings: Settings): string =>
  settings.ownerToken ?? keptSecret(join(settings.home, 'secrets', 'owner-token'));

/** All that a service needs to start. A class, so that Nest can inject it. */
export class Installation {
  constructor(
    readonly settings: Settings,
    readonly config: Config,
    readonly servers: { databaseUrl: string; natsUrl: string },
  ) {}
}

export interface RunningService {
  close(): Promise<void>;
}

/** It holds the id that binds a host's name to one home. */
export const homeIdFile = (home: string, host: string): string => join(home, 'hosts', host, 'home-id');

/** Held by the host's session-worker while it runs. */
export const workerLock = (home: string, host: string): string => join(home, 'hosts', host, 'worker.lock');
