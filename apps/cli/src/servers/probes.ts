import { natsOptions } from '#platform';

const TIMEOUT_MS = 3000;

/** Signs in to Postgres and leaves. Rejects with the reason if it cannot. */
export async function probePostgres(url: string): Promise<void> {
  const { Client } = await import('pg');
  // An upgrade would take a client with no name for a service of release 1.
  const client = new Client({
    connectionString: url,
    application_name: 'reprise probe',
    connectionTimeoutMillis: TIMEOUT_MS,
  });
  // A lost connection also fails the pending call; unheard, the event would end the process.
  client.on('error', () => {});
  try {
    await client.connect();
  } finally {
    await client.end();
  }
}

async function connectToNats(url: string) {
  const { connect } = await import('@nats-io/transport-node');
  return connect({ ...natsOptions(url), reconnect: false, timeout: TIMEOUT_MS });
}

/** Signs in to NATS and leaves. Rejects with the reason if it cannot. */
export async function probeNats(url: string): Promise<void> {
  await (await connectToNats(url)).close();
}

/**
 * A write that a full disk cuts short can deadlock JetStream for good, while the server itself goes on answering.
 * A server that does not answer at all may only be paused.
 */
export async function isJetStreamStuck(url: string): Promise<boolean> {
  const connection = await connectToNats(url).catch(() => undefined);
  if (!connection) return false;
  const answers = () => succeeds(connection.request('$JS.API.INFO', '', { timeout: TIMEOUT_MS }));
  try {
    return !(await answers()) && !(await answers()) && (await natsAnswers(url));
  } finally {
    await connection.close();
  }
}

const succeeds = (probe: Promise<unknown>) =>
  probe.then(
    () => true,
    () => false,
  );

export const postgresAnswers = (url: string): Promise<boolean> => succeeds(probePostgres(url));
export const natsAnswers = (url: string): Promise<boolean> => succeeds(probeNats(url));
