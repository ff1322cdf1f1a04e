import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** Postgres's ReadyForQuery, as it follows a commit. */
const NO_TRANSACTION_OPEN = 'Z\0\0\0\x05I';

/** A way to Postgres that can hang up after a commit has happened, and before the client hears so. */
export async function lossyPostgres(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const link = { url: '', answersToLose: 0, answersLost: 0 };
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: Number(target.port), host: target.hostname, noDelay: true });
    let hasAppended = false;
    client.on('error', () => undefined).pipe(server.on('error', () => undefined));
    client.on('data', (bytes) => (hasAppended ||= bytes.includes('update "logHead"')));
    server.on('data', (bytes) => {
      const isLost = hasAppended && link.answersToLose > 0 && bytes.includes(NO_TRANSACTION_OPEN);
      if (bytes.includes(NO_TRANSACTION_OPEN)) hasAppended = false;
      if (!isLost) return void client.write(bytes);
      link.answersToLose--;
      link.answersLost++;
      client.destroy();
    });
    client.on('close', () => server.destroy());
    server.on('close', () => client.end());
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  link.url = Object.assign(new URL(databaseUrl), { port: proxy.address().port }).href;
  return link;
}
