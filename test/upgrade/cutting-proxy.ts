import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** Postgres's ReadyForQuery, which ends its answer to each statement. */
const isAnswered = (bytes: Buffer) => bytes.subarray(-6, -1).toString('latin1') === 'Z\0\0\0\x05';

/**
 * A way to Postgres that is cut once Postgres has run a chosen statement, and before the client hears so.
 * For Postgres that is a `kill -9` of the client. `onCut` runs first, and may be a real one.
 */
export async function cuttingProxy(
  databaseUrl: string,
  isLast: (statement: string) => boolean,
  onCut = () => {},
) {
  const target = new URL(databaseUrl);
  const sockets: Socket[] = [];
  const link = { url: '', wasCut: false };
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: Number(target.port), host: target.hostname, noDelay: true });
    sockets.push(client, server);
    let statement = '';
    client.on('error', () => undefined).pipe(server.on('error', () => undefined));
    client.on('data', (bytes) => (statement += bytes));
    server.on('close', () => client.end());
    server.on('data', (bytes) => {
      const isCut = isAnswered(bytes) && isLast(statement);
      if (isAnswered(bytes)) statement = '';
      if (!isCut) return void client.write(bytes);
      link.wasCut = true;
      onCut();
      proxy.close();
      for (const socket of sockets) socket.destroy();
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  link.url = Object.assign(new URL(databaseUrl), { port: proxy.address().port }).href;
  return link;
}
