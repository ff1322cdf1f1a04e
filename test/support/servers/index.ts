import type { Config } from '#platform';

export interface TestServer {
  /** The same after a restart. */
  url: string;
  restart(): Promise<void>;
  stop(): Promise<void>;
}

export interface TestNats extends TestServer {
  publisherUrl: string;
  /** Comes back with nothing of what JetStream had stored. */
  restartEmpty(): Promise<void>;
}

export interface Servers {
  startPostgres(folder: string): Promise<TestServer>;
  startNats(folder: string, config: Config): Promise<TestNats>;
}

/** The one place that decides where tests get Postgres and NATS. */
export const servers: Servers =
  process.env.TEST_SERVERS === 'docker' ? await import('./containers.js') : await import('./private.js');
