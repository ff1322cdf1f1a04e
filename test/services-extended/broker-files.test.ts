import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { remove } from '../support/removal.js';
import { startServices } from '../support/services.js';
import { EVENTS, openStreams, REQUESTS } from '../support/streams.js';
import { until } from '../support/until.js';

const WORD = 'zebracorn';

it.skipIf(process.env.TEST_SERVERS === 'docker')(
  'has a deleted workspace’s text in JetStream’s files until their folder is removed, as the API says',
  async () => {
    const reprise = await startServices();
    const store = join(reprise.sandbox.root, 'servers', 'nats');
    const streamsWithWord = () => {
      const files = readdirSync(store, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => join(parentPath, name))
        .filter((file) => readFileSync(file).includes(WORD));
      return [EVENTS, REQUESTS].filter((stream) => files.some((file) => file.includes(stream)));
    };
    const { nats, storedEvents } = await openStreams(reprise.nats.url);
    // NATS empties the file of requests whenever none is waiting, and this one waits as for a service that is down.
    await nats.request('reprise.requests.absent.Waiting', '{}');
    const bystander = await reprise.workspace();
    const workspace = await reprise.workspace();
    await workspace.until('ready');
    await reprise.api.post(`${workspace.path}/tasks`, { title: WORD });
    await until(() => expect(streamsWithWord()).toEqual([EVENTS, REQUESTS]));

    await remove(workspace);

    await until(async () =>
      expect((await storedEvents()).map(({ type }) => type)).toContain('WorkspaceDeleted'),
    );
    expect(JSON.stringify(await storedEvents())).not.toContain(WORD);
    expect(streamsWithWord()).toEqual([EVENTS, REQUESTS]);
    const { paths } = await reprise.api.get('/openapi.json');
    expect(JSON.stringify(paths)).toContain('stays in the files of Postgres and NATS');

    await reprise.nats.restartEmpty();

    await until(() => reprise.api.post(`${bystander.path}/tasks`, { title: 'Still works' }));
    await until(async () => expect(JSON.stringify(await storedEvents())).toContain('Still works'));
    expect(streamsWithWord()).toEqual([]);
  },
);
