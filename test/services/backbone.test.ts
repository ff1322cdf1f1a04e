import { expect, it, onTestFinished, vi } from 'vitest';
import { Backbone, EventFeed, Requester } from '#bus';
import { Ledger } from '#db';
import { startHost } from '#domain';
import { subjects } from '#events';
import { Installation, readConfig, readSettings } from '#platform';
import { freshDatabaseUrl } from '../support/database.js';
import { Sandbox } from '../support/sandbox.js';
import { servers } from '../support/servers/index.js';

/** Nothing in it polls or repeats, so only what is passed on at once arrives. */
async function connectBackbone(): Promise<Backbone> {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.remove());
  const config = readConfig(sandbox.root);
  const nats = await servers.startNats(sandbox.root, config);
  onTestFinished(() => nats.stop());
  vi.useFakeTimers({ toFake: ['setInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const urls = { natsUrl: nats.url, databaseUrl: await freshDatabaseUrl() };
  const backbone = await Backbone.connect(new Installation(readSettings({}), config, urls));
  onTestFinished(() => backbone.close());
  return backbone;
}

it('hears the events of another process that it relays itself', async () => {
  const backbone = await connectBackbone();
  const feed = backbone.module().providers.find(({ provide }) => provide === EventFeed).useValue;
  const heard = new Promise((resolve) => feed.listen(resolve));
  await new Ledger(backbone.database).observe('test', (state) =>
    startHost(state, { host: 'west', homeId: 'home', worktreesDir: '/' }),
  );

  backbone.relay.start();

  expect(await heard).toMatchObject([{ position: 1, type: 'HostStarted' }]);
});

it('gives up a request that is too large for NATS, and sends the one beside it', async () => {
  const { broker } = await connectBackbone();
  const requester = new Requester(broker);
  broker.listen(subjects.allRequests, (message) => {
    const { id, replyto } = message.json();
    broker.tell(replyto, { id, ok: true, position: 1 });
  });
  const rename = (id, name) =>
    requester.send(
      { type: 'WorkspaceChangeRequested', data: { workspaceId: 'w', name } },
      { id, actor: 'owner' },
    );

  const answers = await Promise.all([
    rename('large', 'x'.repeat(broker.connection.info.max_payload)),
    rename('small', 'x'),
  ]);

  expect(answers).toEqual(['unsent', { id: 'small', ok: true, position: 1 }]);
});
