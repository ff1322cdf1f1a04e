import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { claim, script } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';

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

it('tells each webhook what needs the owner, is blocked or is complete: in order, through failures and a restart', async () => {
  const { url, statuses, calls, bodies } = await receiver();
  const webhooks = [
    { url: `${url}/secret-all` },
    { url: `${url}/secret-done`, events: ['completed'], headers: { authorization: 'Bearer tk' } },
  ];
  const reprise = await startReprise({ config: { webhooks } });
  const workspace = await reprise.workspace({ name: 'Café <!channel>\r\nx-evil: 1' });
  const chat = await workspace.chat(script({ do: 'ask', kind: 'execute', command: 'a && b' }));

  await expect.poll(() => calls).toHaveLength(1);
  expect(calls[0]).toMatchObject({
    headers: { 'content-type': 'application/json', 'x-template': 'yes', 'x-message': '{{.message}}' },
    body: {
      kind: 'needs_you',
      message: 'The agent asks for approval: a && b',
      url: `${reprise.url}/sessions/${chat.id}`,
    },
  });
  expect(calls[0].body.text).toMatch(/^Café &lt;!channel&gt;[^]* needs you\. .* a &amp;&amp; b/);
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
