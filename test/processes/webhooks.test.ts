import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { imageMeta } from 'image-meta';
import { io } from 'socket.io-client';
import { expect, it, onTestFinished } from 'vitest';
import { claim, script } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';
import { tlsProxy } from '../support/tls-proxy.js';

/** It answers each path with the status in `statuses`, and keeps what it accepted. */
async function receiver() {
  const statuses = { '/secret-all': 200, '/secret-done': 200 };
  const calls = [];
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      const status = statuses[request.url];
      calls.push({ path: request.url, status, headers: request.headers, body });
      response.writeHead(status).end();
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const bodies = (path, status = 200) =>
    calls.filter((call) => call.path === path && call.status === status).map(({ body }) => body);
  return { url: `http://127.0.0.1:${server.address().port}`, statuses, calls, bodies };
}

/** What a phone does with an alert's link: it loads the app and its manifest, signs in, reads and listens. */
async function followOnPhone(proxy, link: string, signInLink: string) {
  const page = await proxy.fetch(link);
  expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'self';(?!.*manifest-src)/);
  const manifest = await proxy.fetch(proxy.url + /rel="manifest" href="(.*?)"/.exec(await page.text())[1]);
  expect(manifest.headers.get('content-type')).toMatch(/^application\/manifest\+json/);
  const { icons } = await manifest.json();
  expect(icons.map(({ sizes }) => sizes)).toEqual(expect.arrayContaining(['192x192', '512x512']));
  for (const { src, sizes } of [...icons, { src: '/apple-touch-icon.png', sizes: '180x180' }]) {
    const { type, width, height } = imageMeta(
      Buffer.from(await (await proxy.fetch(proxy.url + src)).arrayBuffer()),
    );
    expect(`${type} ${width}x${height}`).toBe(`png ${sizes}`);
  }

  const [start, code] = signInLink.split('/#signin=');
  expect(start).toBe(proxy.url);
  const headers = { origin: proxy.url, 'content-type': 'application/json' };
  const body = JSON.stringify({ code });
  const { token } = await (
    await proxy.fetch(`${start}/api/sign-in`, { method: 'POST', headers, body })
  ).json();
  const session = await proxy.fetch(link.replace('/sessions', '/api/sessions'), {
    headers: { authorization: `Bearer ${token}` },
  });
  expect(await session.json()).toMatchObject({ status: 'waiting' });

  const options = { auth: { token }, ca: proxy.ca, extraHeaders: { origin: proxy.url } };
  const socket = io(proxy.url, { ...options, transports: ['websocket'], reconnection: false });
  const events = new Promise((resolve, reject) =>
    socket.once('events', resolve).once('connect_error', reject),
  );
  socket.emit('subscribe', { after: 0, sessionIds: [] });
  expect(await events.finally(() => socket.close())).toContainEqual(expect.objectContaining({ position: 1 }));
}

it('tells each webhook what needs the owner, is blocked or is complete: in order, through failures and a restart', async () => {
  const { url, statuses, calls, bodies } = await receiver();
  const webhooks = [
    { url: `${url}/secret-all` },
    { url: `${url}/secret-done`, events: ['completed'], headers: { authorization: 'Bearer tk' } },
  ];
  // The agents do not trust its certificate, so the loop below shows that their tools do not go through it.
  const proxy = await tlsProxy(() => reprise.port);
  const reprise = await startReprise({ config: { webhooks }, env: { REPRISE_URL: proxy.url } });
  const workspace = await reprise.workspace({ name: 'Café <!channel>\r\nx-evil: 1' });
  const chat = await workspace.chat(script({ do: 'ask', kind: 'execute', command: 'a && b' }));

  await expect.poll(() => calls).toHaveLength(1);
  expect(calls[0]).toMatchObject({
    headers: { 'content-type': 'application/json', 'x-template': 'yes', 'x-message': '{{.message}}' },
    body: {
      kind: 'needs_you',
      message: 'The agent asks for approval: a && b',
      url: `${proxy.url}/sessions/${chat.id}`,
    },
  });
  expect(calls[0].body.text).toMatch(/^Café &lt;!channel&gt;[^]* needs you\. .* a &amp;&amp; b/);
  await followOnPhone(proxy, calls[0].body.url, (await reprise.api.post('/sign-in-links')).url);
  await chat.answer('allow');
  await chat.until('idle');

  statuses['/secret-all'] = 503;
  const loop = await reprise.loop({ work: [[claim()]], finalization: [[claim()]] });
  await loop.startOn(['Work'], { limits: { maxIterations: 1 } });
  await loop.until('blocked');
  await loop.start({ limits: { maxIterations: 2 } });
  await expect.poll(() => bodies('/secret-done')).toMatchObject([{ kind: 'completed' }]);
  await expect.poll(() => bodies('/secret-all', 503).length).toBeGreaterThan(1);
  await reprise.signal('SIGTERM');
  statuses['/secret-all'] = 200;
  await reprise.start();

  await expect
    .poll(() => bodies('/secret-all').map(({ kind }) => kind))
    .toEqual(['needs_you', 'blocked', 'completed']);
  expect(calls.filter(({ path }) => path === '/secret-done')).toMatchObject([
    { headers: { authorization: 'Bearer tk' } },
  ]);
  expect(reprise.output + JSON.stringify(await reprise.api.events())).not.toContain('secret-');
});
