import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { execa } from 'execa';
import { Agent, fetch, type RequestInit } from 'undici';
import { onTestFinished } from 'vitest';
import { Sandbox } from './sandbox.js';

/** Ends TLS on loopback, with a certificate that only its own `fetch`, and a client given `ca`, trust. */
export async function tlsProxy(targetPort: () => number) {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.remove());
  const [keyFile, certFile] = [join(sandbox.root, 'key'), join(sandbox.root, 'cert')];
  await execa`openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout ${keyFile} -out ${certFile}`;
  const ca = readFileSync(certFile, 'utf8');
  const server = createServer({ key: readFileSync(keyFile), cert: ca }, (client) =>
    pipeline(client, connect(targetPort(), '127.0.0.1'), client, () => {}),
  ).listen(0, 'localhost');
  await once(server, 'listening');
  const dispatcher = new Agent({ connect: { ca } });
  onTestFinished(async () => {
    server.close();
    await dispatcher.destroy();
  });
  return {
    url: `https://localhost:${server.address().port}`,
    ca,
    fetch: (url: string, init: RequestInit = {}) => fetch(url, { ...init, dispatcher }),
  };
}
